#pragma once

#include "editor/formats/Formats.h"
#include "editor/survey/Finding.h"
#include "runtime/base/Report.h"

namespace brushwalk::cli {

/// The command line, parsed. Each command reads the parts that it has.
struct Arguments {
    std::string map;
    /// OUT, FOLDER, QUERIES or WALK.
    std::string second;
    PlanOptions plan;
    /// More folders with images and models, which an export may pack from.
    std::vector<std::filesystem::path> assets;
    /// In the place of the map's own; empty for none.
    std::string game;
    std::string player;
    bool json = false;
    bool everyTick = false;
    bool logic = false;
    /// For `test`, in place of `map`; for `merge`, BASE, OURS and THEIRS.
    std::vector<std::string> maps;
    // Files to write; empty for none.
    std::string junit;
    std::string impacts;
    std::string html;
    // For `survey`.
    std::string out;
    std::string spawn;
    std::string baseline;
    Severity failOn = Severity::Warning;
    std::optional<double> seconds;
    int jobs = 0;
    // For `export`.
    bool standalone = false;
    bool forTesters = false;
};

/// With the options for a floor plan, the folders of `--assets`, and `--game` and `--player`.
Result<LoadedMap> open(const std::string& file, const Arguments& arguments);

// Each command prints its result and returns the exit code.
int info(const LoadedMap& loaded, const Arguments& arguments);
int check(const LoadedMap& loaded, const Arguments& arguments);
int convert(const LoadedMap& loaded, const Arguments& arguments);
int exportFolder(const LoadedMap& loaded, const Arguments& arguments);
int trace(const LoadedMap& loaded, const Arguments& arguments);
int walk(const LoadedMap& loaded, const Arguments& arguments);
int survey(const LoadedMap& loaded, const Arguments& arguments);
int test(const Arguments& arguments);
int merge(const Arguments& arguments);

// These take a project as `map`.
int checkProject(const Arguments& arguments);
int surveyProject(const Arguments& arguments);
/// Also takes a map, as the first level of a game.
int exportGame(const Arguments& arguments);

/// Lists what `check` finds, as warnings.
void warnOfProblems(const LoadedMap& loaded, const Arguments& arguments);

} // namespace brushwalk::cli
