from django.db import models


def choices(*labels):
    return [(label, label) for label in labels]


class Tag(models.Model):
    name = models.CharField(max_length=40, unique=True)

    def __str__(self):
        return self.name


class Customer(models.Model):
    name = models.CharField(max_length=80)
    email = models.EmailField(unique=True)
    phone = models.CharField(max_length=30, blank=True)
    country = models.CharField(max_length=40, blank=True)
    currency = models.CharField(max_length=3, blank=True, choices=[("EUR", "Euro"), ("JPY", "Yen"), ("USD", "Dollar")])
    plan = models.CharField(max_length=10, blank=True, choices=choices("Basic", "Plus", "Premium"))
    newsletter = models.BooleanField(default=False)
    notes = models.TextField(blank=True)
    contract = models.FileField(blank=True)
    tags = models.ManyToManyField(Tag, blank=True)

    def __str__(self):
        return self.name


class Product(models.Model):
    sku = models.CharField("SKU", max_length=20, unique=True)
    name = models.CharField(max_length=80)
    slug = models.SlugField()
    stock = models.PositiveIntegerField(default=0)

    def __str__(self):
        return self.name


class Order(models.Model):
    number = models.CharField(max_length=20, unique=True)
    customer = models.ForeignKey(Customer, models.CASCADE)
    status = models.CharField(max_length=10, default="Draft", choices=choices("Draft", "Unpaid", "Paid", "Shipped", "Cancelled"))
    total = models.DecimalField(max_digits=10, decimal_places=2, default=0)
    due = models.DateField(null=True, blank=True)
    needs_review = models.BooleanField(default=False)
    reminders = models.PositiveIntegerField(default=0, editable=False)

    def __str__(self):
        return self.number


class Line(models.Model):
    order = models.ForeignKey(Order, models.CASCADE)
    product = models.ForeignKey(Product, models.CASCADE)
    quantity = models.PositiveIntegerField(default=1)
