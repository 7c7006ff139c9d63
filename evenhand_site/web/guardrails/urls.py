from django.urls import path

from evenhand_site.web.guardrails import policies, releases, searches

app_name = "guardrails"

_SYSTEM = "systems/<uuid:system_id>/guardrails/"

urlpatterns = [
    path(_SYSTEM, policies.overview, name="system"),
    path(_SYSTEM + "edit/", policies.edit, name="edit"),
    path(_SYSTEM + "release/", releases.release, name="release"),
    path(_SYSTEM + "search/", searches.new, name="new_search"),
    path("policies/<uuid:policy_id>/", policies.version, name="policy"),
    path("policies/<uuid:policy_id>/policy.yaml", policies.yaml_file, name="yaml"),
    path("verdicts/<uuid:judgment_id>/", policies.verdicts, name="verdicts"),
    path("searches/<uuid:search_id>/", searches.result, name="search"),
    path("searches/<uuid:search_id>/decide/", searches.decide, name="decide"),
]
