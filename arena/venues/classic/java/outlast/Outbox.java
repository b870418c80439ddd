package outlast;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Writes the messages that message.h describes. */
final class Outbox {
    enum Kind {
        NAME,
        SNAPSHOT,
        SCORES,
        BATTLE_ENDED,
        CONSOLE,
        FAULT,
        REFUSAL,
        SCAN,
        EVENT,
        BULLET,
        TEAM_MESSAGE,
        STATUS
    }

    private static final int HEADER_BYTES = 8;
    private static final int MESSAGE_BYTES = 1 << 18;
    private static final int BATCH_BYTES = 1 << 15;

    private final OutputStream out;
    private final ByteBuffer buffer =
        ByteBuffer.allocate(BATCH_BYTES + MESSAGE_BYTES).order(ByteOrder.nativeOrder());
    private int start;

    Outbox(OutputStream out) { this.out = out; }

    /** The pipe that the C side hands to a program that it starts. */
    static Outbox toParent() throws IOException {
        return new Outbox(new FileOutputStream("/dev/fd/3"));
    }

    /** Begins a message, which lasts until the next one or a flush. */
    Outbox begin(Kind kind) {
        if (buffer.position() > BATCH_BYTES) {
            flush();
        }
        start = buffer.position();
        buffer.putInt(kind.ordinal()).putInt(0);
        return this;
    }

    Outbox add(double... numbers) {
        for (double number : numbers) {
            buffer.putDouble(number);
        }
        return noteSize();
    }

    Outbox add(String text) {
        buffer.put(text.getBytes(StandardCharsets.UTF_8));
        return noteSize();
    }

    void flush() {
        try {
            out.write(buffer.array(), 0, buffer.position());
            buffer.clear();
        } catch (IOException e) {
            Runtime.getRuntime().halt(1); // the battle is pointless without its other end
        }
    }

    private Outbox noteSize() {
        buffer.putInt(start + Integer.BYTES, buffer.position() - start - HEADER_BYTES);
        return this;
    }
}
