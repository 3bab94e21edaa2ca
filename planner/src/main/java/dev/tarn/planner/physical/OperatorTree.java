package dev.tarn.planner.physical;

import dev.tarn.core.error.Site;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.plan.Plan;
import dev.tarn.planner.algebra.FileSelection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** A stage's operators, with their places in the script. It branches only at a union, whose inputs each have vertices of their own. */
public sealed interface OperatorTree {
    /** Over its first branch. */
    Plan plan();

    Site site();

    List<OperatorTree> inputs();

    /**
     * Where rows come from.
     *
     * @param selections that narrow its files once the stage is about to start
     * @param survey the stage that finds where its compressed files can be split, if any does
     * @param undivided whether it is a shuffle that one vertex must read whole
     */
    record Source(
            Plan plan,
            List<InputFile> files,
            List<FileSelection> selections,
            OptionalInt survey,
            boolean undivided,
            Site site)
            implements OperatorTree {
        public Source(Plan plan, List<InputFile> files, OptionalInt survey, Site site) {
            this(plan, files, List.of(), survey, false, site);
        }

        Source(Plan plan, Site site) {
            this(plan, List.of(), OptionalInt.empty(), site);
        }

        @Override
        public List<OperatorTree> inputs() {
            return List.of();
        }
    }

    record Step(OperatorTree input, Plan.Step plan, Site site) implements OperatorTree {
        @Override
        public List<OperatorTree> inputs() {
            return List.of(input);
        }
    }

    record Union(List<OperatorTree> inputs) implements OperatorTree {
        @Override
        public Plan plan() {
            return inputs.get(0).plan();
        }

        @Override
        public Site site() {
            return Site.NONE;
        }
    }

    /** Each after its inputs. */
    default List<OperatorTree> operators() {
        var all = new ArrayDeque<OperatorTree>();
        var pending = new ArrayDeque<OperatorTree>(List.of(this));
        while (!pending.isEmpty()) {
            all.addFirst(pending.pop());
            all.getFirst().inputs().forEach(pending::push);
        }
        return List.copyOf(all);
    }

    /** What this operator reads of earlier stages, apart from the rows that stream into it. */
    default Stream<Plan.ShuffleRead> reads() {
        Stream<Plan> plans = this instanceof Source
                ? Stream.of(plan())
                : this instanceof Step ? plan().inputs().stream().skip(1) : Stream.empty();
        return plans.flatMap(Plan::walk)
                .filter(Plan.ShuffleRead.class::isInstance)
                .map(Plan.ShuffleRead.class::cast);
    }

    /** Such as {@code Extract} or {@code BroadcastJoin}. */
    default String name() {
        return (this instanceof Union ? this : plan()).getClass().getSimpleName();
    }

    /** Its own place, and those of its expressions. */
    default Stream<Site> sites() {
        List<Site> sites = new ArrayList<>(List.of(site()));
        if (!(this instanceof Union)) {
            plan().expressions().forEach(expression -> expression.applies(apply -> !sites.add(apply.site())));
        }
        return sites.stream().filter(site -> !site.equals(Site.NONE));
    }
}
