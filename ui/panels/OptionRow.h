#pragma once

#include "ui/widgets/Fields.h"
#include "ui/workspace/Workspace.h"

#include <QPushButton>

namespace brushwalk {

/// One tool's options, above the views.
class OptionRow : public QWidget {
public:
    explicit OptionRow(const QString& title)
    {
        m_layout->setContentsMargins(8, 0, 8, 0);
        auto* label = new QLabel(title);
        setBold(label, true);
        m_layout->addWidget(label);
        m_layout->addStretch(1);
    }

    /// The label and the field share a parent, by which both can be hidden.
    template <typename Field>
    Field* add(const QString& label, const char* name, Field* field, int letters = 0)
    {
        auto* pair = new QWidget;
        auto* layout = new QHBoxLayout(pair);
        layout->setContentsMargins(6, 0, 0, 0);
        if (!label.isEmpty()) {
            layout->addWidget(new QLabel(label));
        }
        layout->addWidget(field);
        field->setObjectName(name);
        field->setMinimumWidth(letters * fontMetrics().horizontalAdvance('0'));
        m_layout->insertWidget(m_layout->count() - 1, pair);
        return field;
    }

    void addButton(const QString& text, const char* name, const std::function<void()>& run)
    {
        QPushButton* const button = add({}, name, new QPushButton(text));
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, this, [run] {
            commitFocusedField();
            run();
        });
    }

private:
    QHBoxLayout* m_layout = new QHBoxLayout(this);
};

QWidget* probeRow(ToolBox& tools);
QWidget* terrainRow(ToolBox& tools);

} // namespace brushwalk
