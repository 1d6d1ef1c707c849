#include "ui/panels/NeedsField.h"

#include "runtime/map/Properties.h"
#include "runtime/map/References.h"

namespace brushwalk {

NeedsField::NeedsField(Document& document, ToolBox& tools, Setter set)
    : m_document(document), m_tools(tools), m_set(std::move(set))
{
    m_layout->setContentsMargins({});
    m_layout->setSpacing(3);
}

Result<void> NeedsField::edit(std::size_t index, const std::function<void(Need&)>& change)
{
    std::vector<Need> needs = m_needs;
    change(index < needs.size() ? needs[index] : needs.emplace_back());
    std::erase_if(needs, [](const Need& need) { return need.name.empty(); });
    return needs == m_needs ? Result<void>() : m_set(needs);
}

void NeedsField::addRow()
{
    const std::size_t index = m_rows.size();
    const QString number = QString::number(index + 1);
    const auto nameIn = [](const Entity& entity) {
        return entity.definition().behaviour == Behaviour::StockKey ? inventoryNameOf(entity) : givenNameOf(entity);
    };
    const auto setName = [this, index](const std::string& name) {
        return edit(index, [&](Need& need) { need.name = name; });
    };
    const Row row{new QWidget, new NameField(m_document, m_tools, "need " + number, nameIn, setName),
                  new QCheckBox(tr("not")), rowButton("delete", tr("Remove this need"))};
    row.absent->setObjectName("not " + number);
    row.absent->setToolTip(tr("The item must not be held, or the flag must be off."));
    row.remove->setObjectName("remove need " + number);
    auto* layout = new QHBoxLayout(row.line);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(row.absent);
    layout->addWidget(row.name, 1);
    layout->addWidget(row.remove);
    m_layout->addWidget(row.line);
    m_rows.push_back(row);
    connect(row.absent, &QCheckBox::clicked, this,
            [this, index](bool absent) { m_tools.report(edit(index, [&](Need& need) { need.absent = absent; })); });
    connect(row.remove, &QToolButton::clicked, this, [this, setName] { m_tools.report(setName({})); });
}

void NeedsField::display(const std::vector<Need>& needs)
{
    m_needs = needs;
    while (m_rows.size() <= needs.size()) {
        addRow();
    }
    for (std::size_t index = 0; index < m_rows.size(); ++index) {
        const bool isGiven = index < needs.size();
        const Row& row = m_rows[index];
        row.name->display(isGiven ? needs[index].name : "");
        row.absent->setChecked(isGiven && needs[index].absent);
        row.absent->setVisible(isGiven);
        row.remove->setVisible(isGiven);
        row.line->setVisible(index <= needs.size());
    }
}

} // namespace brushwalk
