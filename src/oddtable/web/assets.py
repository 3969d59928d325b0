"""Static files, straight from the installed package."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from servestatic import ServeStatic

from oddtable.web.settings import PACKAGE

# Their names hold no hash, so browsers must ask whether an upgrade has changed them.
# Some installers fill a package with symbolic links into their cache.
_FILES = ServeStatic(
    None, autorefresh=True, max_age=0, allow_all_origins=False, allow_unsafe_symlinks=True
)
_FILES.add_files(PACKAGE / "static", "static/")


@require_safe
def serve(request: HttpRequest) -> HttpResponse:
    """A view, and whole files only, so that they get the pages' headers and compression."""
    if not (file := _FILES.find_file(request.path)):
        raise Http404
    # Compression marks an ETag as weak.
    etag = request.headers.get("If-None-Match", "").removeprefix("W/")
    found = file.get_response("GET", {"HTTP_IF_NONE_MATCH": etag} if etag else {})
    headers = {name: value for name, value in found.headers if value and name != "Accept-Ranges"}
    response = HttpResponse(status=found.status, headers=headers)
    if found.file:
        with found.file as content:
            response.content = content.read()
    return response
