from django.urls import include, path

from evenhand_site.web.register.views import (
    calendar,
    candidates,
    classification,
    duties,
    exposure,
    ll144,
    questionnaire,
    transfer,
)

_ACT = "systems/<uuid:system_id>/eu-ai-act/"
_RESULT = "classifications/<uuid:classification_id>/"
_DUTIES = "systems/<uuid:system_id>/duties/"
_LL144 = "systems/<uuid:system_id>/local-law-144/"

_register = [
    path("systems/import/", transfer.preview, name="import"),
    path("systems/import/confirm/", transfer.confirm, name="confirm_import"),
    path("systems/export.csv", transfer.export, name="export"),
    path(_ACT, classification.overview, name="act"),
    path(_ACT + "questions/<slug:screen_id>/", questionnaire.screen, name="questions"),
    path(_ACT + "confirm/", classification.confirm, name="confirm"),
    path(_ACT + "fines/", exposure.fines, name="fines"),
    path(_RESULT, classification.earlier, name="classification"),
    path(_RESULT + "sign/", classification.sign, name="sign"),
    path(_RESULT + "send-back/", classification.send_back, name="send_back"),
    path(_DUTIES, duties.overview, name="duties"),
    path(_DUTIES + "frameworks/", duties.choose_frameworks, name="frameworks"),
    path(_DUTIES + "<str:key>/", duties.detail, name="duty"),
    path(_DUTIES + "<str:key>/evidence/", duties.link, name="link_evidence"),
    path("evidence/<uuid:evidence_id>/", duties.evidence_file, name="evidence"),
    path(_LL144, ll144.overview, name="ll144"),
    path(_LL144 + "decide/", ll144.decide, name="decide"),
    path(_LL144 + "summary/", ll144.post_summary, name="post_summary"),
    path(_LL144 + "data-policy/", ll144.post_data_policy, name="post_data_policy"),
    path(_LL144 + "postings/<uuid:posting_id>/end/", ll144.take_down, name="take_down"),
    path(_LL144 + "notices/new/", candidates.write_notice, name="write_notice"),
    path(_LL144 + "notices/<uuid:notice_id>/", candidates.notice, name="notice"),
    path(
        _LL144 + "notices/<uuid:notice_id>/withdraw/", candidates.withdraw, name="withdraw_notice"
    ),
    path(_LL144 + "requests/new/", candidates.receive, name="receive_request"),
    path(_LL144 + "requests/<uuid:request_id>/", candidates.answer, name="answer_request"),
    path(_LL144 + "requests/<uuid:request_id>/remove/", candidates.remove, name="remove_request"),
    path(_LL144 + "penalties/", exposure.penalties, name="penalties"),
]
_calendar = [
    path("", calendar.deadlines, name="list"),
    path("deadlines.ics", calendar.export, name="export"),
]

# Included under /o/<slug>/. The menu marks its current entry by namespace.
urlpatterns = [
    path("", include((_register, "register"))),
    path("calendar/", include((_calendar, "calendar"))),
]
