import dev.robocode.tankroyale.botapi.BotInfo;
import dev.robocode.tankroyale.botapi.Bot;

/** The least that a bot on the official Java API can do: answer every tick. */
public class Minimal extends Bot {
    Minimal() {
        super(BotInfo.builder().setName("Minimal").setVersion("1").addAuthor("Outlast").build());
    }

    @Override
    public void run() {
        while (isRunning()) {
            setTargetSpeed(4);
            go();
        }
    }

    public static void main(String[] arguments) {
        new Minimal().start();
    }
}
