from django.urls import path

from sheets.printing import views

urlpatterns = [
    path("personnages/<id:id>/imprimer/", views.page, name="print"),
    path("personnages/<id:id>/fiche.pdf", views.sheet, name="character-pdf"),
    path("tables/<id:id>/fichiers/livret.pdf", views.booklet, name="booklet"),
    path("tables/<id:id>/fichiers/groupe.pdf", views.record, name="record-pdf"),
    path("fiches-vierges/", views.blanks, name="blank-sheets"),
    path("jeux/<slug:game>/fiche-vierge.pdf", views.blank, name="blank-pdf"),
]
