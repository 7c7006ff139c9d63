from django.urls import path

from evenhand_site.web.dossiers import cards, documents, incidents, overview, risks

app_name = "dossiers"

_SYSTEM = "systems/<uuid:system_id>/"
_INCIDENT = "incidents/<uuid:incident_id>/"

urlpatterns = [
    path(_SYSTEM + "documents/", overview.overview, name="overview"),
    path(_SYSTEM + "documents/<slug:key>/", documents.write, name="write"),
    path("documents/<uuid:report_id>/", documents.document, name="document"),
    path(_SYSTEM + "card/", cards.write_card_page, name="write_card"),
    path("cards/<uuid:card_id>/", cards.card, name="card"),
    path("cards/<uuid:card_id>/card.pdf", cards.card_pdf, name="card_pdf"),
    path("cards/<uuid:card_id>/card.md", cards.card_markdown, name="card_markdown"),
    path("datasheets/<uuid:dataset_id>/", cards.datasheet, name="datasheet"),
    path("datasheets/<uuid:dataset_id>/edit/", cards.write_datasheet_page, name="write_datasheet"),
    path(
        "datasheets/<uuid:dataset_id>/sheet.md", cards.datasheet_markdown, name="datasheet_markdown"
    ),
    path(_SYSTEM + "risks/new/", risks.new_risk, name="new_risk"),
    path("risks/<uuid:risk_id>/", risks.risk, name="risk"),
    path("risks/<uuid:risk_id>/edit/", risks.edit_risk, name="edit_risk"),
    path(_SYSTEM + "oversight/", risks.oversight, name="oversight"),
    path(_SYSTEM + "oversight/edit/", risks.write_oversight_page, name="write_oversight"),
    path(_SYSTEM + "incidents/new/", incidents.new, name="new_incident"),
    path(_INCIDENT, incidents.detail, name="incident"),
    path(_INCIDENT + "correct/", incidents.correct, name="correct_incident"),
    path(_INCIDENT + "report/", incidents.report, name="report_incident"),
    path(_INCIDENT + "close/", incidents.close, name="close_incident"),
    path(_INCIDENT + "dismiss/", incidents.dismiss, name="dismiss_incident"),
    path(_INCIDENT + "reopen/", incidents.reopen, name="reopen_incident"),
    path(_SYSTEM + "packs/", overview.build_pack, name="build_pack"),
    path("packs/<uuid:pack_id>/pack.zip", overview.pack, name="pack"),
]
