from django.urls import path

from sheets.accounts import views

urlpatterns = [
    path("compte/", views.account, name="account"),
    path("compte/supprimer/", views.delete, name="delete-account"),
    path("compte/inscription/", views.sign_up, name="sign-up"),
    path("compte/connexion/", views.sign_in, name="sign-in"),
    path("compte/deconnexion/", views.sign_out, name="sign-out"),
]
