#include "editor/cli/Reports.h"
#include "editor/formats/Formats.h"
#include "runtime/app/Usage.h"
#include "runtime/base/System.h"
#include "runtime/map/ImportRules.h"
#include "runtime/map/Project.h"

#include <CLI/CLI.hpp>

using namespace brushwalk;

namespace {

struct Command {
    const char* name;
    int (*run)(const LoadedMap&, const cli::Arguments&);
    const char* help;
    const char* secondName;
    const char* secondHelp;
    const char* example;
    /// The command uses the map's parameters, so it refuses a map in which one is invalid.
    bool plays = true;
    /// Null for a command that takes a project's first level.
    int (*runOnProject)(const cli::Arguments&) = nullptr;
};

constexpr std::array commands{
    Command{"info", cli::info, "Count what a map holds, and list its bounds and spawns", nullptr, nullptr,
            "info maps/courtyard.bwmap --json", false},
    Command{"check", cli::check, "List the faults that can be found without playing; exits 1 if there is one", nullptr,
            nullptr, "check maps/courtyard.bwmap", true, cli::checkProject},
    Command{"convert", cli::convert, "Write a map in another format", "OUT", "The file to write",
            "convert level.map level.bwmap", false},
    Command{"export", cli::exportFolder, "Write a folder for brushwalk-play, or a game that runs by itself", "FOLDER",
            "The folder to write or, for a game, a .zip or a .tar.gz", "export maps/courtyard.bwmap courtyard", true,
            cli::exportGame},
    Command{
        "trace", cli::trace, "Sweep rays, boxes and spheres through a map; prints a line of JSON for each query",
        "QUERIES",
        R"(A file with a query on each line, such as {"from": [0, 99, 0], "to": [0, -99, 0]}; - for standard input)",
        "trace maps/courtyard.bwmap queries.jsonl"},
    Command{"walk", cli::walk, "Play a walk; prints its impacts and last tick, and exits 1 if an expectation fails",
            "WALK", "The .walk to play", "walk maps/courtyard.bwmap maps/courtyard.walk"},
    Command{"survey", cli::survey,
            "Prove that a map can always be finished, and find holes and snags; exits 1 on a fault", nullptr, nullptr,
            "survey maps/gym.bwmap --out walks --html survey.html", true, cli::surveyProject},
};

constexpr const char* version = "brushwalk-cli " BRUSHWALK_VERSION;

void addPlanOptions(CLI::App& parser, PlanOptions& options)
{
    constexpr const char* group = "For a floor plan";
    parser
        .add_option("--cell-size", options.cellSize, "The width of a cell or pixel (default 128; less if it is large)")
        ->group(group);
    parser.add_option("--height", options.height, "The tallest wall's height (default 256, or what a .csv says)")
        ->group(group);
    parser.add_flag("--invert", options.inverted, "Swap walls and floor, so that light pixels are walls")->group(group);
}

void addMapOptions(CLI::App& parser, cli::Arguments& arguments)
{
    const auto oneOf = [](std::span<const std::string_view> names) {
        return CLI::IsMember(std::vector<std::string>(names.begin(), names.end()));
    };
    parser.add_option("--game", arguments.game, "Play and export by this game's rules")
        ->check(oneOf(importRules().games));
    parser.add_option("--player", arguments.player, "Use this preset in the place of the map's player")
        ->check(oneOf(playerPresetNames()));
    parser.add_option("--assets", arguments.assets, "Look for images and models here too, and let an export pack them")
        ->allow_extra_args(false)
        ->check(CLI::Validator(CLI::ExistingDirectory).description(""))
        ->type_name("FOLDER");
}

void addSurveyLimits(CLI::App& parser, cli::Arguments& arguments)
{
    const auto isPositive = [](const std::string& text) {
        return std::strtod(text.c_str(), nullptr) > 0 ? "" : "must be a number above 0";
    };
    parser.add_option("--seconds", arguments.seconds, "Stop exploring after this long (default 300)")
        ->check(isPositive);
    parser.add_option("--jobs", arguments.jobs, "Threads, up to 256 (default: one for each core)")
        ->check(CLI::Range(1, 256));
}

void addExportOptions(CLI::App& parser, cli::Arguments& arguments)
{
    parser.add_flag("--standalone", arguments.standalone,
                    "Write a game: every level, and FOLDER/play with its libraries");
    parser.add_flag("--tester", arguments.forTesters, "Give the game the readouts, no-clip and F8 reports");
    addSurveyLimits(parser, arguments);
}

void addSurveyOptions(CLI::App& parser, cli::Arguments& arguments)
{
    parser.add_option("--out", arguments.out, "Write the walk to each finding and goal into this folder");
    parser.add_option("--spawn", arguments.spawn, "Start at the spawn with this name or class, not at the first");
    addSurveyLimits(parser, arguments);
    const auto takeSeverity = [&arguments](const std::string& name) {
        arguments.failOn = static_cast<Severity>(std::ranges::find(severityNames, name) - severityNames.begin());
    };
    parser
        .add_option_function<std::string>("--fail-on", takeSeverity, "The least severity that fails (default warning)")
        ->check(CLI::IsMember(std::vector<std::string>(severityNames.begin(), severityNames.end())));
    parser.add_option("--baseline", arguments.baseline,
                      "Also fail on a goal or floor lost since this output of --json");
    parser.add_option("--junit", arguments.junit, "Write the findings to this file as JUnit XML");
    parser.add_option("--html", arguments.html,
                      "Write an HTML report with the graph, a floor plan and the walks to this file");
}

CLI::App* addTest(CLI::App& app, cli::Arguments& arguments)
{
    CLI::App* const parser = app.add_subcommand("test", "Run the routes that are pinned to maps; exits 1 if one fails");
    parser->footer("Example: brushwalk-cli test maps/courtyard.bwmap maps/maze.bwmap --junit routes.xml");
    parser->add_option("MAP", arguments.maps, "Projects, or maps in any format that info reads")->required();
    parser->add_option("--junit", arguments.junit, "Write the results to this file as JUnit XML");
    parser->add_flag("--json", arguments.json, "Print JSON");
    addMapOptions(*parser, arguments);
    return parser;
}

CLI::App* addMerge(CLI::App& app, cli::Arguments& arguments)
{
    CLI::App* const parser =
        app.add_subcommand("merge", "Merge two versions of a .bwmap by object, into OURS; exits 1 on a conflict");
    parser->footer("Example: brushwalk-cli merge base.bwmap ours.bwmap theirs.bwmap\n\n"
                   "As git's merge driver:\n"
                   "  git config merge.brushwalk.driver 'brushwalk-cli merge %O %A %B'\n"
                   "  echo '*.bwmap merge=brushwalk' >> .gitattributes");
    for (const auto& [name, help] : {std::pair("BASE", "The version that both sides started from"),
                                     {"OURS", "Our version, which the result replaces"},
                                     {"THEIRS", "Their version"}}) {
        const auto take = [&arguments](const std::string& file) { arguments.maps.push_back(file); };
        parser->add_option_function<std::string>(name, take, help)->required();
    }
    parser->add_flag("--json", arguments.json, "Print JSON");
    return parser;
}

int flushed(int code)
{
    return std::cout.flush() ? code
                             : reportFailure({.what = "standard output cannot be written: " +
                                                      std::generic_category().message(errno)});
}

int run(int argc, char** argv)
{
    CLI::App app("Inspects, converts and walk-tests Brushwalk maps, without a display.", "brushwalk-cli");
    app.formatter(std::make_shared<PlainHelp>());
    app.set_version_flag("--version", version);
    app.footer("Examples:\n  brushwalk-cli info maps/courtyard.bwmap\n  brushwalk-cli convert level.map level.bwmap\n  "
               "brushwalk-cli walk --help\n\n"
               "Reads " +
               readableExtensions() + ", and writes " + writableExtensions() +
               ".\n\n"
               "Exit codes: 0 fine; 1 a problem, a finding or a failed expectation;\n2 bad usage, unreadable input or "
               "a failed write;\n3 nothing failed, but nothing was proved.");
    app.require_subcommand(1);
    cli::Arguments arguments;
    app.add_flag("--json", arguments.json, "Print JSON");
    for (const Command& command : commands) {
        CLI::App* const parser = app.add_subcommand(command.name, command.help);
        parser->footer(std::string("Example: brushwalk-cli ") + command.example);
        parser
            ->add_option("MAP", arguments.map,
                         "A project's folder, an exported folder, or a file: " + readableExtensions())
            ->required();
        if (command.secondName != nullptr) {
            parser->add_option(command.secondName, arguments.second, command.secondHelp)->required();
        }
        parser->add_flag("--json", arguments.json, "Print JSON");
        addMapOptions(*parser, arguments);
        addPlanOptions(*parser, arguments.plan);
    }
    app.get_subcommand("convert")->get_option("OUT")->description("The " + writableExtensions() + " to write");
    app.get_subcommand("walk")->add_flag("--ticks", arguments.everyTick, "Print a line for every tick");
    app.get_subcommand("walk")
        ->add_flag("--logic", arguments.logic, "Print what fired what, and why something did not")
        ->excludes("--json");
    app.get_subcommand("walk")->add_option("--impacts", arguments.impacts,
                                           "Write the impacts, explained, to this .csv or .json file");
    addSurveyOptions(*app.get_subcommand("survey"), arguments);
    addExportOptions(*app.get_subcommand("export"), arguments);
    const CLI::App* const test = addTest(app, arguments);
    const CLI::App* const merge = addMerge(app, arguments);
    for (CLI::App* const parser : app.get_subcommands({})) {
        parser->set_version_flag("--version", version);
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (const std::optional<std::string> slip =
                error.get_exit_code() != 0 ? unknownArgumentIn(app) : std::nullopt) {
            return reportFailure({.what = *slip});
        }
        return app.exit(error) == 0 ? exitFine : exitFailure;
    }
    if (const Result<void> apart = cli::checkReports(arguments); !apart) {
        return reportFailure(apart.error());
    }
    if (test->parsed()) {
        return flushed(cli::test(arguments));
    }
    if (merge->parsed()) {
        return flushed(cli::merge(arguments));
    }

    const Command& chosen = *std::ranges::find(commands, app.get_subcommands().front()->get_name(), &Command::name);
    if (chosen.runOnProject != nullptr && (isProject(arguments.map) || arguments.standalone || arguments.forTesters)) {
        return flushed(chosen.runOnProject(arguments));
    }
    const Result<LoadedMap> loaded = cli::open(arguments.map, arguments);
    if (!loaded) {
        return cli::reportNotRun(loaded.error(), arguments);
    }
    if (chosen.plays && !loaded->faults.empty()) {
        return cli::reportNotRun(loaded->faults.front(), arguments);
    }
    reportWarnings(loaded->warnings);
    return flushed(chosen.run(*loaded, arguments));
}

} // namespace

int main(int argc, char** argv)
{
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    surviveFileSizeLimit();
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "brushwalk-cli: " << error.what() << '\n';
        return exitFailure;
    }
}
