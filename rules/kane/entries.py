from rules.catalogue import GLOSSAIRE, Entry, Kind
from rules.holdings import Boon, Holding, Written


class WrittenAvantage(Written, Boon):
    pass


TRAITS = Kind("traits", "Traits", "Trait", Entry, sorted=False, house=False)
AVANTAGES = Kind("avantages", "Avantages", "Avantage", Boon)

KINDS = (TRAITS, AVANTAGES, GLOSSAIRE)
HELD = Holding(AVANTAGES)
