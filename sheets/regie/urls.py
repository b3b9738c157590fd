from django.urls import path

from sheets.regie import views

urlpatterns = [
    path("regie/", views.page, name="regie"),
    path("regie/compte/", views.sign_up, name="regie-sign-up"),
    path("regie/demo/", views.demo, name="regie-demo"),
    path("regie/telephones/ouvrir/", views.open_to_phones, name="regie-open"),
    path("regie/telephones/fermer/", views.close_to_phones, name="regie-close"),
    path("regie/sauvegarde/", views.backup, name="regie-backup"),
    path("regie/mot-de-passe/", views.password_link, name="regie-password"),
    path("regie/arreter/", views.stop, name="regie-stop"),
]
