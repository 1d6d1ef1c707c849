<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-brushwalk-map">
    <comment>Brushwalk map</comment>
    <sub-class-of type="application/json"/>
    <icon name="brushwalk"/>
    <glob pattern="*.bwmap"/>
  </mime-type>
</mime-info>
