#include "editor/commands/CommandTable.h"

#include "editor/commands/Features.h"

#include <stdexcept>

namespace brushwalk {

CommandTable::CommandTable(Session& session) : m_session(session)
{
    addFileCommands(*this);
    addCompileCommands(*this);
    addEditCommands(*this);
    addInstanceCommands(*this);
    addSelectCommands(*this);
    addBrushCommands(*this);
    addTextureCommands(*this);
    addToolCommands(*this);
    addViewCommands(*this);
}

void CommandTable::insert(const std::string& id, Entry entry)
{
    if (!m_entries.emplace(id, std::move(entry)).second) {
        throw std::logic_error("two commands have the id " + id);
    }
}

void CommandTable::addClosure(const std::string& id, Condition enabled, std::function<void()> run)
{
    insert(id, {{}, std::move(enabled), [closure = std::move(run)](Session&, const std::vector<Argument>&) {
                    closure();
                    return Result<void>();
                }});
}

Result<void> CommandTable::check(const CommandCall& call) const
{
    const auto found = m_entries.find(call.id);
    if (found == m_entries.end()) {
        return refusal("There is no command " + inQuotes(call.id));
    }
    const std::vector<std::size_t>& parameters = found->second.parameters;
    if (std::ranges::equal(parameters, call.arguments, {}, {}, &Argument::index)) {
        return {};
    }
    constexpr std::array typeNames{"a number", "a text", "a vector"};
    std::vector<std::string> wanted;
    std::ranges::transform(parameters, std::back_inserter(wanted),
                           [&](std::size_t type) { return typeNames.at(type); });
    return refusal(inQuotes(call.id) + " takes " + (wanted.empty() ? "no arguments" : joined(wanted, ", ")));
}

bool CommandTable::isEnabled(const std::string& id) const
{
    const auto found = m_entries.find(id);
    return found != m_entries.end() && (!found->second.enabled || found->second.enabled(m_session));
}

Result<void> CommandTable::run(const CommandCall& call) const
{
    if (Result<void> valid = check(call); !valid) {
        return valid;
    }
    if (!isEnabled(call.id)) {
        return refusal(inQuotes(call.id) + " cannot be used now");
    }
    // The tools report what they refuse, since most of their edits come from gestures, which have no caller.
    Result<void> ofTools;
    const QObject listener;
    QObject::connect(&m_session.tools, &ToolBox::refused, &listener,
                     [&ofTools](const QString& reason) { ofTools = refusal(reason.toStdString()); });
    const Result<void> own = m_entries.at(call.id).run(m_session, call.arguments);
    return own ? ofTools : own;
}

} // namespace brushwalk
