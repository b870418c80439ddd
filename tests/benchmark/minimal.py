"""The least that a bot on the official Python API can do: answer every tick."""

from robocode_tank_royale.bot_api import Bot, BotInfo


class Minimal(Bot):
    def run(self) -> None:
        while self.running:
            self.target_speed = 4
            self.go()


Minimal(BotInfo(name="Minimal", version="1", authors=["Outlast"])).start()
