import dev.robocode.tankroyale.client.model.GameEndedEvent;
import dev.robocode.tankroyale.client.model.TickEvent;
import dev.robocode.tankroyale.gui.replay.ReplayFileReader;
import java.io.File;

/** Reads a recording with the official GUI's reader. Prints its messages, ticks and top score. */
public class OfficialReplay {
    public static void main(String[] arguments) {
        var messages = new ReplayFileReader(new File(arguments[0])).loadMessages();
        long ticks = messages.stream().filter(message -> message instanceof TickEvent).count();
        var end = (GameEndedEvent)messages.get(messages.size() - 1);
        int best = end.getResults().stream().mapToInt(row -> row.getTotalScore()).max().orElse(0);
        System.out.println(messages.size() + " " + ticks + " " + best);
    }
}
