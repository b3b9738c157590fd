from django.urls import path

from sheets.seating.views import account, joining, reseating, returns, roster

urlpatterns = [
    path("compte/", account.account, name="account"),
    path("compte/supprimer/", account.delete, name="delete-account"),
    path("compte/inscription/", account.sign_up, name="sign-up"),
    path("compte/connexion/", account.sign_in, name="sign-in"),
    path("compte/deconnexion/", account.sign_out, name="sign-out"),
    path("rejoindre/", joining.paste_link, name="paste-link"),
    path("rejoindre/<slug:token>/", joining.join, name="join"),
    path("place/<slug:token>/", joining.seat_link, name="seat-link"),
    path("tables/<id:id>/membres/", roster.page, name="members"),
    path("tables/<id:id>/membres/<id:user>/<slug:what>/", roster.change, name="member"),
    path("tables/<id:id>/places/", reseating.page, name="reseat"),
    path("tables/<id:id>/places/codes/", reseating.codes, name="reseat-codes"),
    path("tables/<id:id>/invitation/", roster.invitation, name="invitation"),
    path("tables/<id:id>/pretires/<id:character>/", roster.hand_out, name="hand-out"),
    path("tables/<id:id>/quitter/", roster.leave, name="leave-table"),
    path("tables/<id:id>/revenir/", returns.come_back, name="come-back"),
    path("personnages/<id:id>/retrait/fermer/", returns.close_removal, name="close-removal"),
    path("tables/<id:id>/anciens/<id:user>/reintegrer/", returns.reinstate, name="reinstate"),
    path("tables/<id:id>/anciens/<id:user>/refuser/", returns.bar, name="bar-return"),
    path("tables/<id:id>/absents/<slug:ref>/effacer/", returns.erase_note, name="erase-note"),
    path("tables/<id:id>/liens/<slug:ref>/revoquer/", roster.revoke, name="revoke-link"),
    path("tables/<id:id>/fermer/", roster.close, name="close-table"),
]
