from django.urls import path

from evenhand_site.web.cases import counsel, deciding, listing, reading, studies

app_name = "cases"

_CASE = "investigations/<uuid:case_id>/"
_STUDY = "investigations/studies/<uuid:study_id>/"

# Included under /o/<slug>/.
urlpatterns = [
    path("investigations/", listing.case_list, name="list"),
    path("investigations/new/", listing.new, name="new"),
    path("systems/<uuid:system_id>/investigations/", listing.of_system, name="system"),
    path("runs/<uuid:run_id>/investigate/", listing.from_flags, name="from_flags"),
    path(_CASE, reading.detail, name="detail"),
    path(_CASE + "files/<uuid:event_id>/", reading.file, name="file"),
    *(
        path(f"{_CASE}{name}/", deciding.step_view(page), name=name)
        for name, page in deciding.PAGES.items()
    ),
    path(_CASE + "counsel/", counsel.notes, name="notes"),
    path(_CASE + "counsel/keep/", counsel.keep, name="keep_notes"),
    path(_CASE + "counsel/access/", counsel.seat, name="seat"),
    path(_CASE + "counsel/access/<uuid:seat_id>/end/", counsel.unseat, name="unseat"),
    path(_CASE + "proxies/", studies.scan, name="scan"),
    path(_CASE + "alternatives/", studies.compare, name="compare"),
    path(_STUDY, studies.study, name="study"),
    path(_STUDY + "cancel/", studies.cancel, name="cancel"),
    path(_STUDY + "rows/", studies.rows, name="rows"),
    path(_STUDY + "choose/", studies.choose, name="choose"),
]
