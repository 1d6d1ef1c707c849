#include "ui/panels/WiringField.h"

#include "runtime/map/InstanceNames.h"
#include "runtime/map/Instances.h"
#include "runtime/map/Properties.h"
#include "ui/widgets/WrappingLabel.h"

#include <ranges>

namespace brushwalk {

WiringField::WiringField(Document& document, ToolBox& tools, Setter set)
    : m_document(document), m_tools(tools), m_set(std::move(set))
{
    m_layout->setContentsMargins({});
}

void WiringField::makeRows(const Renames& names)
{
    if (m_rows != nullptr) {
        // The edit that outdates the rows may have come from one of them.
        m_rows->setParent(nullptr);
        m_rows->deleteLater();
    }
    m_fields.clear();
    m_rows = new QWidget;
    QFormLayout* const form = compactForm(m_rows);
    form->setContentsMargins({});
    const auto nameIn = [](const Entity& entity) {
        const std::string given = givenNameOf(entity);
        return given.empty() ? entity.targetName() : given;
    };
    for (const auto& [inner, outer] : names) {
        const QString name = QString::fromStdString(inner);
        m_fields[inner] = new NameField(m_document, m_tools, "wiring " + name, nameIn,
                                        [this, wired = inner](const std::string& to) { return m_set(wired, to); });
        auto* label = new QLabel(fontMetrics().elidedText(name, Qt::ElideMiddle, 80));
        label->setToolTip("<p>" + name.toHtmlEscaped() + "</p>");
        label->setTextFormat(Qt::PlainText);
        form->addRow(label, m_fields[inner]);
    }
    if (names.empty()) {
        form->addRow(new WrappingLabel(tr("Its file has no names.")));
    }
    m_layout->addWidget(m_rows);
    m_rows->show();
}

void WiringField::display(std::span<const Id> instances)
{
    const Map& map = m_document.map();
    const Entity& first = *map.entity(instances.front());
    const std::filesystem::path file = prefabFileOf(first);
    const Renames names = InstanceNames(m_document.sources().prefabAt(file)->map, first).all();
    if (m_rows == nullptr || !std::ranges::equal(std::views::keys(names), std::views::keys(m_fields))) {
        makeRows(names);
    }
    std::vector<Renames> wirings;
    std::ranges::transform(instances, std::back_inserter(wirings),
                           [&](Id id) { return Properties(*map.entity(id)).wiring(); });
    for (const auto& [inner, field] : m_fields) {
        std::set<std::string> wired;
        for (Renames& wiring : wirings) {
            wired.insert(wiring[inner]);
        }
        field->display(*wired.begin());
        const std::string& usual = names.at(inner);
        field->findChild<TextField*>()->setPlaceholderText(
            instances.size() > 1 && usual != inner ? tr("its own") : QString::fromStdString(usual));
        markMixed(field, wired.size() > 1);
    }
}

} // namespace brushwalk
