package dev.tarn.executor.expr;

import dev.tarn.executor.batch.Batch;
import dev.tarn.executor.batch.Column;
import dev.tarn.executor.batch.Constants;
import dev.tarn.executor.error.JobFailure;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.JobMoment;
import dev.tarn.executor.runtime.Cell;
import java.lang.reflect.Constructor;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.arrow.memory.RootAllocator;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.SimpleCompiler;

/** Turns an expression into an object that one thread may use. Equal source is compiled once in a process. */
public final class ExpressionCompiler {
    private static final int CACHED_CLASSES = 1024;
    private static final Map<String, Class<?>> CLASSES = new ConcurrentHashMap<>();

    private ExpressionCompiler() {}

    public static RowFilter filter(Expr condition, JobMoment moment) {
        var source = new JavaSource(true);
        Value passes = new Translator(source, moment).plain(condition);
        source.line("selected[count] = row;");
        source.line("count += %s ? 1 : 0;", passes.code());
        return instantiate(
                RowFilter.class,
                source.toClass(
                        RowFilter.class, "int select(Batch batch, int[] selected)", "int count = 0;", "return count;"),
                source);
    }

    public static Projection projection(Expr expression, JobMoment moment) {
        return DecimalLoops.orElse(expression, () -> projection(expression, moment, new JavaSource(true)));
    }

    private static Projection projection(Expr expression, JobMoment moment, JavaSource source) {
        Value value = new Translator(source, moment).plain(expression);
        source.line(
                "if (%s) target.setNull(row); else target.set%s(row, %s);",
                value.isNull(), JavaType.of(expression.type()).accessor(), value.code());
        return instantiate(
                Projection.class,
                source.toClass(Projection.class, "void evaluate(Batch batch, Column target)", "", ""),
                source);
    }

    /** Works out an expression that reads no columns. Those that differ only in their constants share one class. */
    public static Expr.Constant evaluate(Expr expression, JobMoment moment) {
        try (var allocator = new RootAllocator();
                var result = new Column(expression.type(), 1, allocator)) {
            projection(expression, moment, new JavaSource(false)).evaluate(new Batch(new Column[0]).seal(1), result);
            return Constants.read(result, 0);
        }
    }

    /** Works out an expression that reads no columns, anew for each call, and gives the object that it makes. */
    public static Supplier<Object> instancesOf(Expr creation, JobMoment moment) {
        var source = new JavaSource(false);
        var made = new Cell();
        source.line(
                "%s.set(%s);",
                source.field(made),
                new Translator(source, moment).boxed(creation).code());
        RowFilter maker = instantiate(
                RowFilter.class,
                source.toClass(RowFilter.class, "int select(Batch batch, int[] selected)", "", "return 0;"),
                source);
        Batch oneRow = new Batch(new Column[0]).seal(1);
        return () -> {
            try {
                maker.select(oneRow, new int[0]);
            } catch (JobFailure failure) {
                throw failure.inRow(JobFailure.NO_ROW);
            }
            return Optional.ofNullable(made.get())
                    .orElseThrow(() -> JobFailure.user("The " + creation.type() + " is null.", "Make one with new."));
        };
    }

    private static <T> T instantiate(Class<T> contract, String text, JavaSource source) {
        if (CLASSES.size() >= CACHED_CLASSES) {
            CLASSES.clear();
        }
        try {
            Constructor<?> constructor =
                    CLASSES.computeIfAbsent(text, ExpressionCompiler::compile).getConstructor(Object[].class);
            return contract.cast(constructor.newInstance((Object) source.objects()));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot instantiate:\n" + text, e);
        }
    }

    private static Class<?> compile(String text) {
        var compiler = new SimpleCompiler();
        compiler.setParentClassLoader(ExpressionCompiler.class.getClassLoader());
        try {
            compiler.cook(text);
            return compiler.getClassLoader().loadClass(JavaSource.CLASS_NAME);
        } catch (CompileException | ClassNotFoundException e) {
            throw new IllegalStateException("cannot compile:\n" + text, e);
        }
    }
}
