"""Every route but the streams, which `gateway` takes before Django sees them."""

from django.http import HttpRequest, HttpResponse
from django.urls import include, re_path
from django.views.defaults import server_error

from oddtable.web import api, assets, protocol

urlpatterns = [
    *api.urlpatterns,
    re_path(r"^static/", assets.serve),
    re_path("", include("oddtable.web.pages.urls")),
]


def handler500(request: HttpRequest) -> HttpResponse:
    if request.path.startswith("/api/"):
        return protocol.error("The server failed. Its console says why.", 500)
    return server_error(request)
