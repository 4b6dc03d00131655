import java.lang.reflect.Method;

/** Runs TLC's translator on many files in one JVM, and prints the names of those that it refuses. */
public class TranslateAll {
    public static void main(String[] files) throws Exception {
        Method run = Class.forName("pcal.trans").getMethod("runMe", String[].class);
        run.setAccessible(true);
        util.ToolIO.setMode(util.ToolIO.TOOL);
        for (String file : files) {
            if (!run.invoke(null, (Object) new String[] {"-nocfg", "-noold", file}).equals(0)) {
                System.out.println(file);
            }
        }
    }
}
