from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("web", "0001_initial"),)

    operations = (
        migrations.AddField("storedtable", "screen_link", models.PositiveIntegerField(default=0)),
        migrations.AddField("storedtable", "screen_invites", models.BooleanField(default=True)),
    )
