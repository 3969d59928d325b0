from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("web", "0002_big_screen"),)

    operations = (
        migrations.AddField("storedtable", "deleted", models.DateTimeField(null=True)),
        migrations.AddField("storedtable", "guest", models.CharField(max_length=64, null=True)),
        migrations.AddField("storedtable", "started", models.DateTimeField(null=True)),
        migrations.CreateModel(
            "ServerKey",
            [
                ("name", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("key", models.TextField()),
            ],
        ),
    )
