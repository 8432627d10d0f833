import csv

from django.contrib import admin
from django.db.models import F
from django.http import HttpResponse

from .models import Customer, Line, Order, Product, Tag

admin.site.register(Tag)


@admin.register(Customer)
class CustomerAdmin(admin.ModelAdmin):
    list_display = ["name", "email", "phone", "newsletter"]
    list_per_page = 20
    search_fields = ["name", "email"]
    ordering = ["id"]
    filter_horizontal = ["tags"]
    radio_fields = {"plan": admin.HORIZONTAL}


@admin.register(Product)
class ProductAdmin(admin.ModelAdmin):
    list_display = ["sku", "name", "stock"]
    list_editable = ["stock"]
    prepopulated_fields = {"slug": ["name"]}


class LineInline(admin.TabularInline):
    model = Line
    extra = 0


@admin.register(Order)
class OrderAdmin(admin.ModelAdmin):
    list_display = ["number", "customer", "status", "total"]
    list_filter = ["status"]
    search_fields = ["number", "customer__name"]
    autocomplete_fields = ["customer"]
    inlines = [LineInline]
    actions = ["ship", "remind", "export"]

    @admin.action(description="Mark as shipped")
    def ship(self, request, orders):
        self.message_user(request, f"{orders.update(status='Shipped')} marked as shipped.")

    @admin.action(description="Send a reminder")
    def remind(self, request, orders):
        self.message_user(request, f"{orders.update(reminders=F('reminders') + 1)} reminded.")

    @admin.action(description="Export as CSV")
    def export(self, request, orders):
        response = HttpResponse(content_type="text/csv")
        response["Content-Disposition"] = 'attachment; filename="orders.csv"'
        csv.writer(response).writerows(orders.order_by("id").values_list("number", "total"))
        return response
