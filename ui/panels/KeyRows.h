#pragma once

#include "ui/panels/Fields.h"

// What the forms of an entity's keys share.

namespace brushwalk {

/// The editor with its reset button, and the caution below them. Each is named after the key.
void addKeyRow(QFormLayout& form, const QString& key, QLabel* label, QWidget* editor, QToolButton* reset,
               QLabel* caution);
/// A field that hands over each name that is typed into it.
void addKeyAdderRow(QFormLayout& form, const std::function<void(const std::string&)>& add);

} // namespace brushwalk
