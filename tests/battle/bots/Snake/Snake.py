"""A bot on the official Python API, which prints what it is told."""

from robocode_tank_royale.bot_api.bot import Bot


def note(line):
    print(f"told: {line}")


class Snake(Bot):
    def run(self):
        while self.running:
            self.target_speed = 6
            self.turn_rate = 4
            self.gun_turn_rate = 20
            self.go()

    def on_scanned_bot(self, event):
        self.set_fire(3)

    def on_bullet_fired(self, event):
        note("fired")

    def on_hit_by_bullet(self, event):
        note("was hit")

    def on_round_ended(self, event):
        note(f"round {event.round_number} ended")

    def on_connection_error(self, event):
        note(f"error: {event.error}")


Snake().start()
