#pragma once

#include "editor/session/Session.h"

#include <variant>

namespace brushwalk {

using Argument = std::variant<double, std::string, Vec3>;

/// What a menu entry or a key is bound to.
struct CommandCall {
    std::string id;
    std::vector<Argument> arguments;
};

/// Every command of a session, by id. It starts with those that need no window, and a window adds its own.
class CommandTable {
public:
    /// Null for always.
    using Condition = std::function<bool(const Session&)>;

    explicit CommandTable(Session& session);

    /// `run` captures nothing. It takes the session and then the command's arguments, and returns nothing or a
    /// `Result<void>`.
    template <typename Run>
    void add(const std::string& id, Condition enabled, Run run)
    {
        addFunction(id, std::move(enabled), +run);
    }
    /// A command without arguments, which acts on more than the session.
    void addClosure(const std::string& id, Condition enabled, std::function<void()> run);

    /// Refuses an unknown id, and arguments of the wrong number or type.
    Result<void> check(const CommandCall& call) const;
    bool isEnabled(const std::string& id) const;
    /// An edit that is refused is also reported to the user, as the session's message.
    Result<void> run(const CommandCall& call) const;

private:
    struct Entry {
        /// The index in `Argument` of each one's type.
        std::vector<std::size_t> parameters;
        Condition enabled;
        std::function<Result<void>(Session&, const std::vector<Argument>&)> run;
    };

    template <typename Outcome, typename... Parameters>
    void addFunction(const std::string& id, Condition enabled, Outcome (*function)(Session&, Parameters...))
    {
        const auto call = [function]<std::size_t... Index>(Session& session,
                                                           [[maybe_unused]] const std::vector<Argument>& arguments,
                                                           std::index_sequence<Index...>) {
            return function(session, std::get<std::decay_t<Parameters>>(arguments[Index])...);
        };
        insert(id, {{Argument(std::decay_t<Parameters>{}).index()...},
                    std::move(enabled),
                    [call](Session& session, const std::vector<Argument>& arguments) -> Result<void> {
                        if constexpr (std::is_void_v<Outcome>) {
                            call(session, arguments, std::index_sequence_for<Parameters...>());
                            return {};
                        } else {
                            return call(session, arguments, std::index_sequence_for<Parameters...>());
                        }
                    }});
    }
    void insert(const std::string& id, Entry entry);

    Session& m_session;
    std::map<std::string, Entry> m_entries;
};

} // namespace brushwalk
