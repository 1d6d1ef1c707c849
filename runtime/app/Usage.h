#pragma once

#include "runtime/map/Text.h"

#include <CLI/CLI.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace brushwalk {

/// Help without the parser's own notation for types, ranges and needs.
class PlainHelp : public CLI::Formatter {
public:
    std::string make_option_name(const CLI::Option* option, bool isPositional) const override
    {
        const std::string names = CLI::Formatter::make_option_name(option, isPositional);
        return names.substr(0, names.find('{'));
    }

    std::string make_option_opts(const CLI::Option* option) const override
    {
        if (!option->nonpositional() || option->get_items_expected_max() == 0) {
            return {};
        }
        return option->get_type_name().starts_with("TEXT") ? " TEXT" : " NUMBER";
    }
};

/// After a parse has failed: names the first command or option that was not understood, and the nearest right one.
inline std::optional<std::string> unknownArgumentIn(const CLI::App& program)
{
    const CLI::App& parser = program.get_subcommands().empty() ? program : *program.get_subcommands().front();
    const std::vector<std::string> left = program.remaining(true);
    const std::vector<const CLI::App*> commands = parser.get_subcommands({});
    if (left.empty() || (commands.empty() && !left.front().starts_with('-'))) {
        return std::nullopt;
    }
    std::vector<std::string> names;
    names.reserve(commands.size());
    for (const CLI::App* command : commands) {
        names.push_back(command->get_name());
    }
    for (const CLI::Option* option : parser.get_options()) {
        for (const std::string& name : option->get_lnames()) {
            names.push_back("--" + name);
        }
    }
    const std::string word = left.front().substr(0, left.front().find('='));
    const std::string_view nearest = nearestName(word, std::vector<std::string_view>(names.begin(), names.end()));
    return "unknown command or option " + word +
           (nearest.empty() ? "; see --help" : "; did you mean " + std::string(nearest) + "?");
}

} // namespace brushwalk
