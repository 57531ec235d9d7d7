<?xml version="1.0" encoding="UTF-8"?>
<!-- Tables, and trees. A tree is nested <details>, which open without script or CSS. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template match="table">
    <div class="grid" data-name="{@name}">
      <xsl:apply-templates select="@cut" mode="data"/>
      <div class="scroll">
        <table>
          <thead>
            <tr class="head">
              <xsl:for-each select="column">
                <xsl:choose>
                  <xsl:when test="string()">
                    <th scope="col"><xsl:call-template name="column"/></th>
                  </xsl:when>
                  <xsl:otherwise><td><xsl:call-template name="column"/></td></xsl:otherwise>
                </xsl:choose>
              </xsl:for-each>
            </tr>
          </thead>
          <tbody class="rows">
            <xsl:for-each select="row">
              <tr>
                <xsl:call-template name="row-marks"/>
                <xsl:for-each select="cell">
                  <td><xsl:call-template name="cell"/></td>
                </xsl:for-each>
              </tr>
            </xsl:for-each>
          </tbody>
        </table>
      </div>
      <xsl:apply-templates select="column/@blank"/>
    </div>
  </xsl:template>

  <xsl:template match="tree">
    <div class="grid" data-name="{@name}">
      <xsl:apply-templates select="@cut" mode="data"/>
      <div class="scroll">
        <div class="tree">
          <xsl:attribute name="style">
            <xsl:text>--depth:0;--columns:</xsl:text>
            <xsl:apply-templates select="column" mode="track"/>
            <!-- On a narrow screen, the columns of text move behind the figures. -->
            <xsl:text>;--narrow-columns:</xsl:text>
            <xsl:apply-templates select="column" mode="track">
              <xsl:sort select="number(position() > 1 and @kind = 'text')" data-type="number"/>
            </xsl:apply-templates>
          </xsl:attribute>
          <div class="row head">
            <xsl:for-each select="column">
              <span><xsl:call-template name="column"/></span>
              <xsl:text> </xsl:text>
            </xsl:for-each>
          </div>
          <div class="rows"><xsl:apply-templates select="row"/></div>
        </div>
      </div>
      <xsl:apply-templates select="column/@blank"/>
    </div>
  </xsl:template>

  <!-- Each reason stands once, after the headings of all the columns that it explains. -->
  <xsl:template match="column/@blank">
    <xsl:if test="not(. = ../preceding-sibling::column/@blank)">
      <p class="note">
        <xsl:text>A blank under </xsl:text>
        <xsl:for-each select="../../column[@blank = current()][@opens or not(@side)]">
          <xsl:if test="position() > 1 and position() &lt; last()">, </xsl:if>
          <xsl:if test="position() > 1 and position() = last()"> or </xsl:if>
          <b><xsl:value-of select="."/></b>
        </xsl:for-each>
        <xsl:value-of select="concat(' means that ', .)"/>
      </p>
    </xsl:if>
  </xsl:template>

  <!-- Rows of a tree are laid out one by one, so their tracks must not depend on their content. -->
  <xsl:template match="column" mode="track">
    <xsl:variable name="place" select="count(preceding-sibling::column) + 1"/>
    <xsl:choose>
      <xsl:when test="$place = 1"> var(--first-track)</xsl:when>
      <xsl:when test="@main"> var(--main-track)</xsl:when>
      <xsl:when test="@kind = 'text'"> var(--text-track)</xsl:when>
      <xsl:when test="../row/cell[$place][@note]"> var(--note-track)</xsl:when>
      <xsl:otherwise> var(--number-track)</xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template match="row[*[not(self::cell)]]">
    <details>
      <xsl:call-template name="row-marks"/>
      <xsl:if test="@open"><xsl:attribute name="open"/></xsl:if>
      <summary class="row"><xsl:apply-templates select="cell"/></summary>
      <xsl:if test="row">
        <div class="rows" style="--depth:{@level}">
          <xsl:apply-templates select="row"/>
        </div>
      </xsl:if>
      <xsl:if test="*[not(self::cell or self::row)]">
        <div class="inset"><xsl:apply-templates select="*[not(self::cell or self::row)]"/></div>
      </xsl:if>
    </details>
  </xsl:template>

  <xsl:template match="row">
    <div class="row">
      <xsl:call-template name="row-marks"/>
      <xsl:apply-templates select="cell"/>
    </div>
  </xsl:template>

  <xsl:template match="cell">
    <span><xsl:call-template name="cell"/></span>
    <xsl:text> </xsl:text>
  </xsl:template>

  <xsl:template name="row-marks">
    <xsl:copy-of select="@id"/>
    <xsl:if test="@rest">
      <xsl:attribute name="data-rest"><xsl:value-of select="@count"/></xsl:attribute>
    </xsl:if>
  </xsl:template>

  <!-- What scripts need to know of a table is in data attributes of the same name. -->
  <xsl:template match="@*" mode="data">
    <xsl:attribute name="data-{name()}"><xsl:value-of select="."/></xsl:attribute>
  </xsl:template>

  <xsl:template name="column">
    <xsl:apply-templates select="@key | @exact-unit | @note-heading | @side" mode="data"/>
    <xsl:if test="@kind = 'text' or @opens">
      <xsl:attribute name="class">
        <xsl:value-of select="@kind[. = 'text']"/>
        <xsl:if test="@opens"> opens</xsl:if>
      </xsl:attribute>
    </xsl:if>
    <xsl:apply-templates select="@help"/>
    <xsl:apply-templates select="." mode="heading"/>
  </xsl:template>

  <xsl:template match="column" mode="heading" name="heading">
    <xsl:value-of select="."/>
    <xsl:if test="@unit"><xsl:value-of select="concat(' (', @unit, ')')"/></xsl:if>
  </xsl:template>

  <!-- The letters of "rank" are narrower than digits. -->
  <xsl:template match="cell[@note-width]/@note" mode="small">
    <xsl:text> </xsl:text>
    <small class="even" style="--width:{../@note-width}ch"><xsl:value-of select="."/></small>
  </xsl:template>

  <!-- Most cells are a bare number or word, and a page has thousands. -->
  <xsl:template name="cell">
    <xsl:choose>
      <xsl:when test="@*[2] or *"><xsl:call-template name="rich-cell"/></xsl:when>
      <xsl:when test="@exact">
        <xsl:attribute name="data-exact"><xsl:value-of select="@exact"/></xsl:attribute>
        <xsl:value-of select="."/>
      </xsl:when>
      <xsl:when test="@kind">
        <xsl:attribute name="class"><xsl:value-of select="@kind"/></xsl:attribute>
        <xsl:value-of select="."/>
      </xsl:when>
      <xsl:when test="@*"><xsl:call-template name="rich-cell"/></xsl:when>
      <xsl:otherwise><xsl:value-of select="."/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template name="rich-cell">
    <xsl:if test="@kind or @grade or @main or @same or @absent or @opens or @slim">
      <xsl:attribute name="class">
        <xsl:value-of select="normalize-space(concat(@kind, ' ', @grade))"/>
        <xsl:if test="@main"> main</xsl:if>
        <xsl:if test="@same"> same</xsl:if>
        <xsl:if test="@absent"> absent</xsl:if>
        <xsl:if test="@opens"> opens</xsl:if>
        <xsl:if test="@slim"> slim</xsl:if>
      </xsl:attribute>
    </xsl:if>
    <xsl:apply-templates select="@full"/>
    <xsl:apply-templates select="@absent"/>
    <xsl:apply-templates select="@exact | @note-exact | @lower-bound" mode="data"/>
    <xsl:if test="(@main or @slim) and text() and (bar or not(../@rest))">
      <svg class="bar" width="90" height="8" aria-hidden="true">
        <xsl:apply-templates select="bar" mode="rectangle"/>
      </svg>
    </xsl:if>
    <xsl:choose>
      <xsl:when test="@link"><a href="#{@link}"><xsl:value-of select="text()"/></a></xsl:when>
      <xsl:when test="@href"><a href="{@href}"><xsl:value-of select="text()"/></a></xsl:when>
      <xsl:otherwise><xsl:value-of select="text()"/></xsl:otherwise>
    </xsl:choose>
    <xsl:apply-templates select="*[not(self::bar)]"/>
    <xsl:apply-templates select="@note" mode="small"/>
  </xsl:template>
</xsl:stylesheet>
