from django.urls import path

from sheets.exchange.views import content, exports, pdfs, portraits

urlpatterns = [
    path("personnages/<id:id>/exporter/", exports.page, name="export"),
    path("personnages/<id:id>/fiche.json", exports.character_file, name="character-file"),
    path("personnages/<id:id>/portrait/", portraits.portrait, name="portrait"),
    path("compte/donnees/", exports.account_archive, name="account-archive"),
    path("jeux/<slug:game>/schema.json", exports.schema, name="schema"),
    path("tables/<id:id>/fichiers/", content.files, name="table-files"),
    path("tables/<id:id>/fichiers/importer/", content.import_content, name="import-content"),
    path("tables/<id:id>/fichiers/pack.json", content.pack_file, name="pack"),
    path("tables/<id:id>/fichiers/modele.csv", content.template, name="csv-template"),
    path("tables/<id:id>/fichiers/table.zip", exports.table_archive, name="table-archive"),
    path("personnages/<id:id>/imprimer/", pdfs.page, name="print"),
    path("personnages/<id:id>/fiche.pdf", pdfs.sheet, name="character-pdf"),
    path("personnages/<id:id>/fiche-vierge.pdf", pdfs.character_blank, name="character-blank-pdf"),
    path("tables/<id:id>/fichiers/fiche-vierge.pdf", pdfs.table_blank, name="table-blank-pdf"),
    path("tables/<id:id>/fichiers/livret.pdf", pdfs.booklet, name="booklet"),
    path("tables/<id:id>/fichiers/groupe.pdf", pdfs.record, name="record-pdf"),
    path("fiches-vierges/", pdfs.blanks, name="blank-sheets"),
    path("jeux/<slug:game>/fiche-vierge.pdf", pdfs.blank, name="blank-pdf"),
]
