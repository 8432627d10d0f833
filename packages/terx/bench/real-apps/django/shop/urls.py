from django.contrib import admin, auth
from django.shortcuts import redirect
from django.urls import path


def start(request):
    """Opens a page with a fresh session: signed out for the login page, and else signed in."""
    target = request.GET["next"]
    auth.logout(request)
    if "/login/" not in target:
        auth.login(request, auth.get_user_model().objects.get(username="manager"))
    response = redirect(target)
    response.delete_cookie("messages")
    return response


urlpatterns = [path("admin/", admin.site.urls), path("start/", start)]
