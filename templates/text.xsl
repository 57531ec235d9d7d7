<?xml version="1.0" encoding="UTF-8"?>
<!-- The summary in 80 columns, for a terminal or an e-mail. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:brief="urn:hpcbrief">
  <xsl:include href="plain/common.xsl"/>
  <xsl:output method="text" encoding="UTF-8"/>

  <xsl:template match="/report">
    <xsl:variable name="details"><xsl:apply-templates select="heading" mode="details"/></xsl:variable>
    <xsl:value-of select="brief:fill(heading/title, '', '')"/>
    <xsl:value-of select="brief:fill($details, '', '')"/>
    <xsl:value-of select="brief:fill(heading/message, '', '')"/>
    <xsl:apply-templates select="$told/panel[.//verdict | .//finding | .//note | .//fact | .//row]"/>
  </xsl:template>

  <xsl:template match="*"/>

  <xsl:template match="panel">
    <xsl:text>&#10;</xsl:text>
    <xsl:if test="not(.//verdict)"><xsl:value-of select="brief:fill(concat(@title, ':'), '', '')"/></xsl:if>
    <xsl:apply-templates select="*"/>
  </xsl:template>

  <xsl:template match="sides | findings | view">
    <xsl:apply-templates select="*"/>
  </xsl:template>

  <xsl:template match="views">
    <xsl:apply-templates select="view[1]"/>
  </xsl:template>

  <xsl:template match="sides/side | views[@group = 'run']/view">
    <xsl:value-of select="brief:fill(concat('[', @label, @title, ']'), '', '')"/>
    <xsl:apply-templates select="*"/>
  </xsl:template>

  <xsl:template match="views[@group = 'run' or @group = 'side']">
    <xsl:apply-templates select="view"/>
  </xsl:template>

  <xsl:template match="verdict">
    <xsl:value-of select="brief:fill(., '', '')"/>
  </xsl:template>

  <xsl:template match="note">
    <xsl:value-of select="brief:fill(., '  ', '  ')"/>
  </xsl:template>

  <xsl:template match="note[@kind = 'warning']">
    <xsl:value-of select="brief:fill(., '  ! ', '    ')"/>
  </xsl:template>

  <xsl:template match="shares">
    <xsl:variable name="lines">
      <xsl:for-each select="part">
        <xsl:value-of select="concat(normalize-space(), '&#9;', @value, '&#9;', @share, '&#10;')"/>
      </xsl:for-each>
    </xsl:variable>
    <xsl:value-of select="brief:align($lines, 'lrr')"/>
  </xsl:template>

  <xsl:template match="finding">
    <xsl:param name="indent" select="'  '"/>
    <xsl:variable name="inner" select="concat($indent, '  ')"/>
    <xsl:variable name="cost"><xsl:apply-templates select="." mode="cost"/></xsl:variable>
    <xsl:value-of select="brief:fill(concat(title, ' (', $cost, ')'), concat($indent, '* '), $inner)"/>
    <xsl:value-of select="brief:fill(text, $inner, $inner)"/>
    <xsl:for-each select="advice">
      <xsl:value-of select="brief:fill(concat('Try: ', .), $inner, $inner)"/>
    </xsl:for-each>
    <xsl:value-of select="brief:fill(concat('(', basis, '; rule ', @rule, ')'), $inner, $inner)"/>
    <xsl:apply-templates select="finding">
      <xsl:with-param name="indent" select="$inner"/>
    </xsl:apply-templates>
    <xsl:if test="not(parent::finding)"><xsl:text>&#10;</xsl:text></xsl:if>
  </xsl:template>

  <xsl:template match="fold[@role = 'passed']">
    <xsl:value-of select="brief:fill(concat(@title, '.'), '  ', '  ')"/>
  </xsl:template>

  <!-- Code that ends an item is a command, and gets lines of its own. -->
  <xsl:template match="fold[list/item/@measurable]">
    <xsl:text>  Not measured:&#10;</xsl:text>
    <xsl:for-each select="list/item[@measurable]">
      <xsl:variable name="command" select="node()[last()][self::code]"/>
      <xsl:variable name="words">
        <xsl:copy-of select="node()[position() != last() or not(self::code)]"/>
      </xsl:variable>
      <xsl:value-of select="brief:fill($words, '  - ', '    ')"/>
      <xsl:value-of select="brief:command($command, '      ')"/>
    </xsl:for-each>
  </xsl:template>

  <xsl:template match="facts">
    <xsl:variable name="lines">
      <xsl:for-each select="self::facts[side] | fact">
        <xsl:value-of select="normalize-space(@label)"/>
        <xsl:for-each select="side | value">
          <xsl:value-of select="concat('&#9;', normalize-space())"/>
        </xsl:for-each>
        <xsl:text>&#10;</xsl:text>
      </xsl:for-each>
    </xsl:variable>
    <xsl:variable name="sides">
      <xsl:text>l</xsl:text>
      <xsl:for-each select="fact[1]/value">
        <xsl:choose>
          <xsl:when test="../../@kind = 'figures'">r</xsl:when>
          <xsl:otherwise>l</xsl:otherwise>
        </xsl:choose>
      </xsl:for-each>
    </xsl:variable>
    <xsl:value-of select="brief:align($lines, $sides)"/>
  </xsl:template>

  <!-- A row shows if every row above it is open. -->
  <xsl:template match="table | tree">
    <xsl:variable name="lines">
      <xsl:for-each select=". | .//row[not(ancestor::row[not(@open)])]">
        <xsl:for-each select="ancestor::row">
          <xsl:text>  </xsl:text>
        </xsl:for-each>
        <xsl:for-each select="column[@key != 'bar'] | cell[not(divergence)]">
          <xsl:apply-templates select="." mode="words"/>
          <xsl:text>&#9;</xsl:text>
        </xsl:for-each>
        <xsl:text>&#10;</xsl:text>
      </xsl:for-each>
    </xsl:variable>
    <xsl:variable name="sides">
      <xsl:for-each select="column[@key != 'bar']">
        <xsl:choose>
          <xsl:when test="@kind = 'text'">l</xsl:when>
          <xsl:otherwise>r</xsl:otherwise>
        </xsl:choose>
      </xsl:for-each>
    </xsl:variable>
    <xsl:value-of select="brief:align($lines, $sides)"/>
  </xsl:template>
</xsl:stylesheet>
