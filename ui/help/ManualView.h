#pragma once

#include <QTextBrowser>

namespace brushwalk {

/// Shows one page of the manual, set in the editor's theme.
class ManualView : public QTextBrowser {
public:
    ManualView();

    const QString& page() const { return m_page; }
    /// False, with the old page still shown, when there is no such page.
    bool display(const QString& page);
    /// Brings a heading to the top.
    void goToSection(const QString& anchor);
    void scrollTo(int pixels);
    /// Marks these words throughout the page.
    void highlight(const QString& words);
    /// The page that a link on this one leads to.
    QString pageOf(const QUrl& link) const;

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    QVariant loadResource(int type, const QUrl& name) override;

private:
    void setType();
    void fitImages();

    QString m_page;
};

} // namespace brushwalk
