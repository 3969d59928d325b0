import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="StoredTable",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("game", models.TextField()),
                ("name", models.TextField()),
                ("played", models.DateTimeField(auto_now=True)),
                ("join_key", models.TextField()),
                ("data", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="SeatKey",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("seat", models.TextField()),
                ("moving", models.BooleanField(default=False)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="web.storedtable"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoredEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("action", models.PositiveIntegerField()),
                ("passing", models.BooleanField()),
                ("data", models.TextField()),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="web.storedtable",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["table", "action", "seq"], name="entry_by_action"),
                    models.Index(
                        condition=models.Q(("passing", False)),
                        fields=["table", "seq"],
                        name="entry_in_story",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("table", "seq"), name="entry_by_seq")
                ],
            },
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.TextField()),
                ("request", models.CharField(max_length=64)),
                ("seq", models.PositiveIntegerField()),
                ("action", models.PositiveIntegerField()),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="web.storedtable",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("table", "seat", "request"), name="receipt_by_request"
                    )
                ],
            },
        ),
    ]
