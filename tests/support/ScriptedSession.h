#pragma once

#include "editor/session/Session.h"

#include <deque>

namespace brushwalk::test {

/// Answers a session's questions from lists, and cancels once they run out. Long work is done on the spot.
struct ScriptedPrompts : Prompts {
    Answer ask(const Question& question) override
    {
        questions.append(question.text);
        return takeFirst(answers).value_or(Answer::Cancel);
    }
    std::optional<std::filesystem::path> askPath(const PathQuestion& /*question*/) override { return takeFirst(paths); }
    std::optional<PlanOptions> askPlanOptions(const std::filesystem::path& /*file*/, const FloorPlan& /*plan*/) override
    {
        return PlanOptions();
    }
    void tell(const QString& /*outcome*/, const Problem& problem) override { told = problem; }
    Session* otherSessionOf(const std::filesystem::path& /*file*/) override { return nullptr; }
    Session* openSession() override { return nullptr; }
    void comeToFront() override {}
    bool waitFor(const QString& /*title*/, const LongWork& work) override
    {
        work([this](double) { return !cancelsWork; });
        return !cancelsWork;
    }
    bool waitOrAbandon(const QString& title, LongWork work) override { return waitFor(title, work); }

    std::deque<Answer> answers;
    std::deque<std::filesystem::path> paths;
    bool cancelsWork = false;
    QStringList questions;
    Problem told;

private:
    template <typename Value>
    static std::optional<Value> takeFirst(std::deque<Value>& values)
    {
        if (values.empty()) {
            return std::nullopt;
        }
        Value first = std::move(values.front());
        values.pop_front();
        return first;
    }
};

/// The editor's own session, with what it would have shown the user as results.
struct ScriptedSession {
    /// Returns the warnings.
    Result<QStringList> open(const std::filesystem::path& path)
    {
        QStringList warnings;
        const QObject listener;
        QObject::connect(&session, &Session::noticed, &listener, [&](const QStringList& shown) { warnings = shown; });
        return session.files.open(path) ? Result<QStringList>(warnings) : std::unexpected(user.told);
    }
    Result<void> saveAs(const std::filesystem::path& path)
    {
        user.paths = {path};
        return session.files.saveAs() ? Result<void>() : std::unexpected(user.told);
    }

    ScriptedPrompts user;
    Session session{user};
    Document& document = session.document;
};

} // namespace brushwalk::test
