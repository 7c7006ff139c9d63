from django.urls import path

from evenhand_site.web.reports import deciding, drafting, public, publishing, reading

app_name = "reports"

_ONE = "reports/<uuid:report_id>/"

# Included under /o/<slug>/.
urlpatterns = [
    path("reports/", reading.report_list, name="list"),
    path("reports/new/", drafting.new, name="new"),
    path(_ONE, reading.detail, name="detail"),
    path(_ONE + "read/", reading.read, name="read"),
    path(_ONE + "changes/", reading.changes, name="changes"),
    path(_ONE + "files/<str:name>", reading.file, name="file"),
    path(_ONE + "comment/", reading.comment, name="comment"),
    path(_ONE + "revise/", drafting.revise, name="revise"),
    path(_ONE + "attest/", deciding.attest, name="attest"),
    path(_ONE + "own-key/", deciding.own_key, name="own_key"),
    path(_ONE + "decline/", deciding.decline, name="decline"),
    path(_ONE + "approve/", deciding.approve, name="approve"),
    path(_ONE + "refuse/", deciding.refuse, name="refuse"),
    path(_ONE + "withdraw/", deciding.withdraw, name="withdraw"),
    path(_ONE + "discard/", deciding.discard, name="discard"),
    path(_ONE + "publish/", publishing.publish, name="publish"),
    path(_ONE + "unpublish/", publishing.unpublish, name="unpublish"),
]

# Included at the root, in the namespace "public". Employers link to these: they never change.
public_urlpatterns = [
    path("bias-audits/<uuid:system_id>/", public.summary, name="summary"),
    path("check/", public.check, name="check"),
    path("trust.pem", public.trust, name="trust"),
]
