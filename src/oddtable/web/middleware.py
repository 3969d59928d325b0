"""What every answer passes through."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from oddtable.web import addresses, outages, protocol
from oddtable.web.pages import access

View = Callable[[HttpRequest], HttpResponse]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none';"
    " form-action 'self'; frame-ancestors 'none'"
)


def strict_headers(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        # Nearly everything is one seat's view of a table that keeps changing.
        response.setdefault("Cache-Control", "no-store")
        # Not always: phones in the room reach the table over plain HTTP.
        if response.cookies and (addresses.is_https() or request.is_secure()):
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return middleware


class ExplainOutages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, outages.OUTAGES):
            return None
        if request.path.startswith(("/api/", "/healthz")):
            return protocol.refuse(outages.report(error))
        return access.refuse(request, outages.report(error))
