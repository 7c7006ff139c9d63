from django.core.handlers.wsgi import WSGIHandler

from evenhand_site.installation import start_django

start_django()
application = WSGIHandler()
