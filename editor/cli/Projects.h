#pragma once

#include "editor/cli/Reports.h"
#include "editor/project/Levels.h"

// What the commands that take a project share.

namespace brushwalk::cli {

/// Opens a map that can be played, and reports its warnings or its failure.
Result<LoadedMap> openToPlay(const std::string& file, const Arguments& arguments);

/// One command's pass over a project. It names files as the user named the project.
class ProjectRun {
public:
    struct Outcome {
        std::size_t levels = 0;
        std::size_t unreadable = 0;
        std::vector<LinkFault> faults;

        int code() const;
        /// "3 levels", and how many of them cannot be read.
        std::string tally() const;
    };
    using Visitor = std::function<void(const std::string& map, const Result<LoadedMap>& loaded)>;

    static Result<ProjectRun> open(const std::string& path);

    const Project& project() const { return m_project; }
    /// A level that cannot be read is reported, and the others still get their turn. `cutOff` has the exits of that
    /// kind for each map, by the time that all have been visited.
    Outcome forEachLevel(const Arguments& arguments, const Visitor& visit,
                         const std::map<std::string, std::set<Id>>& cutOff = {}) const;
    /// Without the folders of this machine.
    std::string nameInReports(const std::string& map) const { return m_project.nameOf(map); }
    /// A failed case for each fault, or one that passed.
    JUnitSuite linkSuite(std::span<const LinkFault> faults) const;

private:
    Project m_project;
    std::filesystem::path m_givenFolder;
};

std::string faultLine(const std::string& map, std::string_view kind, const std::string& message);
void printLinkFaults(std::span<const LinkFault> faults);
std::string linkFaultJson(const LinkFault& fault);

/// The exit code for two outcomes together: a failure, before a fault, before nothing proved.
int worseOf(int code, int other);

} // namespace brushwalk::cli
