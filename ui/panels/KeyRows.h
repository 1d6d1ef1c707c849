#pragma once

#include "ui/widgets/Fields.h"

#include <utility>

// What the forms of an entity's keys share.

namespace brushwalk {

/// The editor with its reset button, and any caution below them. Each is named after the key.
void addKeyRow(QFormLayout& form, const QString& key, QLabel* label, QWidget* editor, QToolButton* reset,
               QLabel* caution);

/// The form is deleted later, since the edit that outdates it may have come from one of its own fields.
template <typename Form>
void retire(Form*& form)
{
    Form* const outdated = std::exchange(form, nullptr);
    outdated->setParent(nullptr);
    outdated->deleteLater();
}

/// Takes the name of a new key.
class KeyAdder : public QLineEdit {
    Q_OBJECT

public:
    KeyAdder();

signals:
    /// On Enter or Tab. Whoever listens gives the focus to the key's value, or what is typed next would be shortcuts.
    void named(const QString& key);

protected:
    bool focusNextPrevChild(bool next) override;

private:
    /// False when nothing is typed.
    bool handOver();
};

} // namespace brushwalk
