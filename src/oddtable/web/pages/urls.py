from django.urls import include, path

from oddtable.web.pages import deleted, forecast, lobby, odds, play, reference, screen, transfer

_at_a_table = [
    path("", play.table),
    path("act", play.act),
    path("search", play.search),
    path("more", play.more),
    path("forecast", forecast.show),
    path("forecast/fight", forecast.fight),
    path("form/<str:name>", play.form),
    path("rehearse", play.rehearse),
    path("correct/<int:number>", play.correction),
    path("history", play.history),
    path("seats", play.seats),
    path("files", transfer.files),
    path("files/import", transfer.import_characters),
    path("files/table", transfer.export_table),
    path("files/characters/<slug:id>", transfer.export_character),
    path("rules", reference.at_table),
    path("reference", reference.printable),
    path("cited", reference.cited),
    path("screen", screen.launch),
    path("screen/controls", screen.controls),
    path("screen/<str:key>/", screen.show),
    path("run", lobby.run),
    path("delete", deleted.delete),
    path("bring-back", deleted.bring_back),
    path("erase", deleted.erase),
    path("join/<str:key>", lobby.join),
    path("move/<str:token>", lobby.move),
]

urlpatterns = [
    path("", lobby.home),
    path("host/<path:key>", lobby.become_host),
    path("tables", lobby.create),
    path("tables/import", transfer.import_table),
    path("rules/<slug:game>", reference.public),
    path("odds", odds.show),
    path("t/<slug:table_id>/", include(_at_a_table)),
]
