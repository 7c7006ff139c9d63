from django.urls import path

from evenhand_site.web.audits.views import (
    columns,
    downloads,
    files,
    judgment,
    labels,
    listing,
    published,
    results,
)

app_name = "audits"

# Included under /o/<slug>/.
urlpatterns = [
    path("audits/", listing.audits, name="list"),
    path("audits/new/", listing.choose_system, name="choose_system"),
    path("audits/data-request/", downloads.request_template, name="data_request"),
    path("audits/published-table/", published.check, name="published"),
    path("systems/<uuid:system_id>/audits/new/", files.new, name="new"),
    path("audits/<uuid:audit_id>/", listing.detail, name="detail"),
    path("audits/<uuid:audit_id>/files/", files.change, name="files"),
    path("audits/<uuid:audit_id>/mapping/", files.mapping, name="mapping"),
    path("audits/<uuid:audit_id>/columns/", columns.columns, name="columns"),
    path("audits/<uuid:audit_id>/labels/", labels.labels, name="labels"),
    path("audits/<uuid:audit_id>/judgment-calls/", judgment.calls, name="calls"),
    path("audits/<uuid:audit_id>/rerun/", results.rerun, name="rerun"),
    path("runs/<uuid:run_id>/", results.run, name="run"),
    path("runs/<uuid:run_id>/problem-rows/", downloads.problems, name="problem_rows"),
    path("runs/<uuid:run_id>/download/<kind>/", downloads.export, name="export"),
]
