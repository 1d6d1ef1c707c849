#pragma once

#include "editor/formats/plans/PlanLevel.h"
#include "runtime/base/Progress.h"

#include <QString>

#include <memory>

namespace brushwalk {

class Session;

enum class Answer : std::uint8_t {
    Cancel,
    Later,
    Yes,
    No,
    Open,
    Save,
    Discard,
    Export,
    Pack,
    Recover,
    DiscardRecovery
};

/// Its texts are never markup.
struct Question {
    QString text;
    std::vector<Answer> answers;
    /// What Enter chooses. It must lose nothing.
    Answer safe = Answer::Cancel;
    /// Shown on request.
    QString details;
    bool isWarning = false;
};

struct PathQuestion {
    enum class Kind : std::uint8_t { FileToOpen, FileToSave, FolderToWrite, FolderToMake };

    Kind kind = Kind::FileToOpen;
    QString title;
    /// For a file to open, the folder to start in.
    std::filesystem::path suggestion;
    /// As QFileDialog takes it.
    QString filter;
};

using LongWork = std::function<void(const Progress&)>;

/// All that a session needs from whoever is in front of it.
class Prompts {
public:
    virtual ~Prompts() = default;

    virtual Answer ask(const Question& question) = 0;
    // These two are empty when the user cancels.
    virtual std::optional<std::filesystem::path> askPath(const PathQuestion& question) = 0;
    virtual std::optional<PlanOptions> askPlanOptions(const std::filesystem::path& file, const FloorPlan& plan) = 0;
    /// `outcome` says what came of the problem, such as "The map was not saved."
    virtual void tell(const QString& outcome, const Problem& problem) = 0;

    /// Another session that has this file open; null for none.
    virtual Session* otherSessionOf(const std::filesystem::path& file) = 0;
    /// Opens an empty session beside this one; null where there can be only one.
    virtual Session* openSession() = 0;
    /// Puts this session before the user.
    virtual void comeToFront() = 0;

    /// Returns once the work has ended; false when the user told it to stop.
    virtual bool waitFor(const QString& title, const LongWork& work) = 0;
    /// Returns false as soon as it is cancelled, and leaves the work to end unheeded. So the work must own all that it
    /// uses.
    virtual bool waitOrAbandon(const QString& title, LongWork work) = 0;

    /// What such work returns; empty when cancelled.
    template <typename Work>
    auto compute(const QString& title, Work work)
    {
        using Value = std::optional<std::invoke_result_t<Work, const Progress&>>;
        const auto value = std::make_shared<Value>();
        const bool done =
            waitOrAbandon(title, [value, run = std::move(work)](const Progress& progress) { *value = run(progress); });
        return done ? std::move(*value) : Value();
    }
};

} // namespace brushwalk
