"""Usage: serve.py FOLDER PORT. Makes the shop's database in FOLDER from SHOP_RECORDS, and serves its admin."""
import json
import os
import sys

import django
from django.conf import settings
from django.core.management import call_command

folder, port = sys.argv[1:]
contrib = ["admin", "auth", "contenttypes", "sessions", "messages", "staticfiles"]
settings.configure(
    DEBUG=True,
    SECRET_KEY="benchmark",
    ROOT_URLCONF="shop.urls",
    STATIC_URL="/static/",
    MEDIA_ROOT=f"{folder}/media",
    MEDIA_URL="/media/",
    DEFAULT_AUTO_FIELD="django.db.models.AutoField",
    DATABASES={
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": f"{folder}/shop.db",
            "OPTIONS": {"init_command": "PRAGMA synchronous=OFF; PRAGMA journal_mode=MEMORY"},
        }
    },
    PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
    INSTALLED_APPS=[f"django.contrib.{name}" for name in contrib] + ["shop"],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {
                "context_processors": [
                    "django.template.context_processors.request",
                    "django.contrib.auth.context_processors.auth",
                    "django.contrib.messages.context_processors.messages",
                ]
            },
        }
    ],
)
django.setup()
call_command("migrate", run_syncdb=True, verbosity=0)

from django.contrib.auth.models import User
from shop.models import Customer, Order, Product, Tag

records = json.loads(os.environ["SHOP_RECORDS"])
for name in ["manager", "clerk", "auditor"]:
    User.objects.create_superuser(name, password=f"{name[::-1]}-Pass-91")
for name in records["tags"]:
    Tag.objects.create(name=name)
for row in records["people"]:
    Customer.objects.create(**{key: row[key] for key in ["id", "name", "email", "newsletter", "notes"]})
for row in records["products"]:
    Product.objects.create(slug=row["sku"].lower(), **{key: row[key] for key in ["id", "sku", "name", "stock"]})
for row in records["orders"]:
    Order.objects.create(**{**row, "customer": Customer.objects.get(name=row["customer"])})

call_command("runserver", f"127.0.0.1:{port}", use_reloader=False, skip_checks=True)
