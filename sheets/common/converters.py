from django.urls import register_converter
from django.urls.converters import StringConverter


class IdConverter(StringConverter):
    regex = "[a-z0-9]{14}"


register_converter(IdConverter, "id")
