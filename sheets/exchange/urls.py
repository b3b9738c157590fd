from django.urls import path

from sheets.exchange.views import content, exports, imports, portraits

urlpatterns = [
    path("importer/", imports.import_character, name="import"),
    path("personnages/<id:id>/fiche.json", exports.character_file, name="character-file"),
    path("personnages/<id:id>/portrait/", portraits.portrait, name="portrait"),
    path("compte/donnees/", exports.account_archive, name="account-archive"),
    path("jeux/<slug:game>/schema.json", exports.schema, name="schema"),
    path("tables/<id:id>/fichiers/", content.files, name="table-files"),
    path("tables/<id:id>/fichiers/importer/", content.import_content, name="import-content"),
    path("tables/<id:id>/fichiers/pack.json", content.pack_file, name="pack"),
    path("tables/<id:id>/fichiers/modele.csv", content.template, name="csv-template"),
    path("tables/<id:id>/fichiers/table.zip", exports.table_archive, name="table-archive"),
]
