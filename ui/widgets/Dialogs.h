#pragma once

#include "editor/session/Wording.h"

#include <QString>

#include <filesystem>
#include <optional>

class QWidget;

namespace brushwalk {

/// A tooltip that shows the text as it is. Qt would take anything that looks like markup for markup.
QString plainToolTip(const QString& text);

// Each of these is empty when the user cancels.

std::optional<std::filesystem::path> askFileToOpen(QWidget* parent, const QString& title,
                                                   const std::filesystem::path& folder, const QString& filter);
/// A name typed without an extension takes the suggestion's.
std::optional<std::filesystem::path> askFileToSave(QWidget* parent, const QString& title,
                                                   const std::filesystem::path& suggestion, const QString& filter);
/// The folder need not exist yet.
std::optional<std::filesystem::path> askFolderToWrite(QWidget* parent, const QString& title,
                                                      const std::filesystem::path& suggestion, const QString& button);

/// `outcome` says what came of the problem, such as "The map was not saved."
void showProblem(QWidget* parent, const QString& outcome, const Problem& problem);

} // namespace brushwalk
