from django.urls import path

from sheets.demo import views

urlpatterns = [path("demo/<slug:token>/", views.enter, name="demo")]
