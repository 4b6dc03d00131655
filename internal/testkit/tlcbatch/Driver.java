import java.io.*;
import java.lang.reflect.Field;
import java.util.*;
import tlc2.TLCGlobals;
import tlc2.output.*;
import tlc2.tool.ModelChecker;
import tlc2.tool.fp.FPSetConfiguration;
import tlc2.tool.impl.*;
import tlc2.util.FP64;
import tlc2.util.NoopStateWriter;
import util.*;

// Reads the path of a module from each line, checks it, and ends TLC's output with the line "@status N".
public class Driver {
    public static void main(String[] args) throws Exception {
        System.setErr(System.out);
        ToolIO.err = System.out;
        FP64.Init(0);
        // These intern strings once and for all.
        for (String name : List.of("tla2sany.semantic.ASTConstants", "tla2sany.semantic.Generator", "tla2sany.st.Location",
                "tla2sany.st.SyntaxTreeConstants", "tla2sany.parser.Operators", "tla2sany.parser.SyntaxTreeNode",
                "tla2sany.parser.TLAplusParser", "tla2sany.semantic.BuiltInOperators", "tla2sany.semantic.Context",
                "tlc2.tool.ToolGlobals", "tlc2.tool.BuiltInOPs", "tlc2.tool.Action", "tlc2.value.impl.RecordValue")) {
            Class.forName(name);
        }
        InternTable strings = UniqueString.internTbl;
        UniqueString[] lasting = ((UniqueString[]) field(InternTable.class, "table").get(strings)).clone();
        Map<Field, Object> sizes = new HashMap<>();
        for (String name : List.of("count", "length", "thresh")) {
            sizes.put(field(InternTable.class, name), field(InternTable.class, name).get(strings));
        }
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (String path; (path = in.readLine()) != null;) {
            System.out.println("\n@status " + EC.ExitStatus.errorConstantToExitStatus(check(new File(path))));
            // TLC orders strings as it first meets them, and keeps in each the place of its definition.
            field(InternTable.class, "table").set(strings, lasting.clone());
            for (Field size : sizes.keySet()) {
                size.set(strings, sizes.get(size));
            }
            Arrays.stream(lasting).filter(Objects::nonNull).forEach(s -> s.setLoc(-1));
            field(tlc2.tool.liveness.LiveWorker.class, "errFoundByThread").set(null, -1);
            TLCGlobals.mainChecker = null;
        }
        System.exit(0);
    }

    static int check(File module) {
        try {
            String name = module.getName().replace(".tla", "");
            ToolIO.setUserDir(module.getParent());
            Tool tool = new FastTool(name, name, new SimpleFilenameToStream(), Tool.Mode.MC, new HashMap<>());
            File states = new File(module.getParent(), "states");
            states.mkdir();
            TLCGlobals.mainChecker = new ModelChecker(tool, states.getPath(), new NoopStateWriter(),
                    tool.getModelConfig().getCheckDeadlock(), null, new FPSetConfiguration(0.01, "tlc2.tool.fp.MemFPSet"), 0);
            return TLCGlobals.mainChecker.modelCheck();
        } catch (Assert.TLCRuntimeException e) {
            return MP.printTLCRuntimeException(e);
        } catch (Throwable e) {
            return MP.printError(EC.GENERAL, e);
        }
    }

    static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
