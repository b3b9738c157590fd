from django.urls import path

from sheets.workshop.views import playing, publishing, shelf

urlpatterns = [
    path("atelier/", shelf.page, name="workshop"),
    path("atelier/nouveau/", shelf.new, name="new-project"),
    path("atelier/schema.json", shelf.schema, name="game-schema"),
    path("atelier/<id:id>/jeu.toml", shelf.export, name="project-file"),
    path("atelier/<id:id>/supprimer/", shelf.delete, name="delete-project"),
    path("atelier/<id:id>/restaurer/", shelf.restore, name="restore-project"),
    path("atelier/<id:id>/publier/", publishing.publish, name="publish"),
    path("atelier/<id:id>/versions/", publishing.versions, name="versions"),
    path("atelier/<id:id>/versions/brouillon/", publishing.restore_draft, name="restore-draft"),
    path("atelier/<id:id>/versions/<int:number>/jeu.toml", publishing.export, name="version-file"),
    path(
        "atelier/<id:id>/versions/<int:number>/reprendre/",
        publishing.take_back,
        name="take-version-back",
    ),
    path("tables/<id:id>/jeu/", playing.table_game, name="table-game"),
    path("tables/<id:id>/jeu/jeu.toml", playing.table_file, name="table-game-file"),
    path("tables/<id:id>/jeu/changer/", playing.move_table, name="table-version"),
    path("tables/<id:id>/jeu/adapter/", playing.adapt, name="adapt-game"),
    path("personnages/<id:id>/version/", playing.character_game, name="character-game"),
    path(
        "personnages/<id:id>/version/jeu.toml", playing.character_file, name="character-game-file"
    ),
    path("personnages/<id:id>/version/changer/", playing.move_character, name="character-version"),
]
