package dev.tarn.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.tarn.parser.ObjectKind;
import java.io.File;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses TARN = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.tarn");

    private static final String[] BINDERS = {
        "..planner.usql..",
        "..planner.sql..",
        "..planner.source..",
        "..planner.csharp",
        "..planner.javac",
        "..planner.job"
    };

    private static void only(String user, String... allowed) {
        classes()
                .that()
                .resideInAPackage(user)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(Stream.concat(Stream.of(user, "java..", "org.jspecify..", ""), Stream.of(allowed))
                        .toArray(String[]::new))
                .check(TARN);
    }

    private static void confine(String library, String... users) {
        noClasses()
                .that()
                .resideOutsideOfPackages(users)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(TARN);
    }

    @Test
    void modulesUseOnlyThoseBelowThem() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("core")
                .definedBy("dev.tarn.core..", "dev.tarn.api")
                .layer("sql-parser")
                .definedBy("dev.tarn.parser..")
                .layer("functions")
                .definedBy("dev.tarn.functions..")
                .layer("planner")
                .definedBy("dev.tarn.planner..")
                .layer("executor")
                .definedBy("dev.tarn.executor..")
                .layer("connectors")
                .definedBy("dev.tarn.connectors..")
                .layer("dotnet")
                .definedBy("dev.tarn.dotnet..")
                .layer("engine")
                .definedBy("dev.tarn.engine..")
                .layer("hosts")
                .definedBy("dev.tarn.cluster..", "dev.tarn.spark..", "dev.tarn.cli..")
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("sql-parser")
                .mayNotAccessAnyLayer()
                .whereLayer("functions")
                .mayOnlyAccessLayers("core")
                .whereLayer("planner")
                .mayOnlyAccessLayers("sql-parser", "core", "functions")
                .whereLayer("executor")
                .mayOnlyAccessLayers("core")
                .whereLayer("connectors")
                .mayOnlyAccessLayers("core")
                .whereLayer("dotnet")
                .mayOnlyAccessLayers("core")
                .whereLayer("hosts")
                .mayNotBeAccessedByAnyLayer()
                .check(TARN);
    }

    @Test
    void theParserThePlanRecordsAndTheUserApiStandAlone() {
        only("dev.tarn.parser..", "org.antlr..");
        only("dev.tarn.api");
        String[] records = {"..core.plan", "..core.expr", "..core.type", "..core.file", "..core.result", "..core.error"
        };
        Stream.of(records).forEach(user -> only(user, records));
    }

    @Test
    void nothingBelowTheBindersKnowsALanguage() {
        noClasses()
                .that()
                .resideOutsideOfPackages(BINDERS)
                .and()
                .resideOutsideOfPackages("dev.tarn.parser..", "dev.tarn.engine")
                .should()
                // The catalog stores each object's kind, by the parser's name for it.
                .dependOnClassesThat(resideInAPackage("dev.tarn.parser..").and(not(equivalentTo(ObjectKind.class))))
                .check(TARN);
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..planner.algebra", "..planner.optimizer", "..planner.physical", "..planner.explain")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(ArrayUtils.add(BINDERS, "dev.tarn.functions.."))
                .check(TARN);
    }

    @Test
    void thePlannerRunsNothing() {
        noClasses()
                .that()
                .resideInAPackage("dev.tarn.planner..")
                .should()
                .dependOnClassesThat(resideInAnyPackage("..core.operator", "..core.spill", "..core.memory")
                        .or(belongToAnyOf(Thread.class, ExecutorService.class, CompletableFuture.class)))
                .check(TARN);
    }

    @Test
    void sparksClassLoaderRunsNothingOfTarnButThePort() {
        only("dev.tarn.spark.port");
        only("dev.tarn.spark.rdd", "dev.tarn.spark.port", "org.apache.spark..", "scala..");
    }

    @Test
    void theCommandLineUsesOnlyTheEnginesApi() {
        only(
                "dev.tarn.cli..",
                "dev.tarn.engine",
                "dev.tarn.engine.advice",
                "dev.tarn.engine.config",
                "dev.tarn.engine.report",
                "dev.tarn.cluster..",
                "dev.tarn.spark.host",
                "javax.net.ssl",
                "dev.tarn.engine.peek",
                "dev.tarn.core.error",
                "picocli..",
                "org.jline..",
                "com.fasterxml.jackson..");
    }

    @Test
    void eachLibraryStaysWhereItIsNeeded() {
        confine("org.antlr..", "dev.tarn.parser..", "..planner.sql..");
        confine("org.apache.calcite..", "dev.tarn.planner..", "dev.tarn.engine");
        confine("org.apache.arrow.vector..", "..core.vector", "..core.arrow", "dev.tarn.engine");
        confine("org.sqlite..", "..engine.catalog", "..cluster.history");
        confine("org.postgresql..", "..connectors.jdbc");
        confine("org.jline..", "..cli.print", "..cli.shell");
        confine("io.netty..", "..cluster.wire");
        confine("org.apache.spark..", "..spark.rdd");
        confine("io.javalin..", "..cluster.rest");
        confine("org.eclipse.jetty..", "..cluster.rest");
        confine("javax.tools..", "..planner.javac");
        confine("org.codehaus..", "..executor.expr");
        confine("org.apache.parquet..", "..connectors.parquet");
        confine("org.apache.avro..", "..connectors.avro");
        confine("io.delta..", "..connectors.delta");
        confine("org.apache.iceberg..", "..connectors.iceberg");
        confine("org.dhatim..", "..connectors.excel");
        confine("software.amazon..", "..connectors.s3");
        confine("com.azure..", "..connectors.azure");
        confine("com.google.cloud..", "..connectors.google");
    }

    @Test
    void aFormatOrAStoreWithALibraryIsLoadedOnlyWhenAScriptNamesIt() {
        for (String name : List.of(
                "parquet", "avro", "json", "excel", "jdbc", "delta", "iceberg", "s3", "azure", "google", "http")) {
            confine("..connectors." + name, "..connectors." + name);
        }
    }

    @Test
    void onlyStoresAndSpillTouchFilesUnderTheEngine() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.tarn.core..", "dev.tarn.functions..", "dev.tarn.planner..", "dev.tarn.executor..")
                .and()
                .resideOutsideOfPackages("..store", "..spill")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Files.class, FileChannel.class, File.class)
                .check(TARN);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.tarn.(**)").should().beFreeOfCycles().check(TARN);
    }
}
