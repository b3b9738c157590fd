import pytest

from rules.catalogue import GLOSSAIRE, Catalogue, Entry, IndexedCatalogue, UnknownEntry

ENTRIES = [
    Entry(id="a", name="Élan", aliases=("Ruée",), hidden=True),
    Entry(id="b", name="ELAN"),
    Entry(id="c", name="Ruée", aliases=("b",)),
]
PLAIN = Catalogue([GLOSSAIRE], {GLOSSAIRE.id: {entry.id: entry for entry in ENTRIES}})


@pytest.mark.parametrize("catalogue", [PLAIN, IndexedCatalogue(PLAIN)])
def test_an_id_comes_first_and_then_the_first_entry_of_that_name_or_alias(catalogue):
    found = [catalogue.get(GLOSSAIRE, word).id for word in ("élan", "Ruée", "b", "C")]
    assert found == ["a", "a", "b", "c"]
    assert catalogue.namesakes(GLOSSAIRE, "elan") == ENTRIES[:2]
    assert catalogue.namesakes(GLOSSAIRE, "b") == []
    with pytest.raises(UnknownEntry, match="« ruse » n’est pas au catalogue"):
        catalogue.get(GLOSSAIRE, "ruse")
