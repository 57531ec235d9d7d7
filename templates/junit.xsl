<?xml version="1.0" encoding="UTF-8"?>
<!-- The trials of a check as JUnit XML. What cannot be told is skipped, not failed. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="xml" encoding="UTF-8" indent="yes"/>

  <xsl:template match="/report">
    <xsl:variable name="trials" select="page[@id = 'check']/panel/note[@trial]"/>
    <xsl:variable name="caveats" select="page[@id = 'compare']/panel/note[@kind = 'warning']"/>
    <testsuites>
      <testsuite name="hpcbrief" tests="{count($trials)}" errors="0"
                 failures="{count($trials[@kind != 'passed' and @kind != 'undecided'])}"
                 skipped="{count($trials[@kind = 'undecided'])}">
        <xsl:for-each select="$trials">
          <testcase classname="hpcbrief.{../@subject}" name="{@trial}">
            <xsl:apply-templates select="."/>
            <xsl:if test="@trial = 'time' and $caveats">
              <system-err>
                <xsl:for-each select="$caveats"><xsl:value-of select="concat(., '&#10;')"/></xsl:for-each>
              </system-err>
            </xsl:if>
          </testcase>
        </xsl:for-each>
      </testsuite>
    </testsuites>
  </xsl:template>

  <xsl:template match="note[@kind = 'passed']">
    <system-out><xsl:value-of select="."/></system-out>
  </xsl:template>

  <xsl:template match="note[@kind = 'undecided']">
    <skipped message="{.}"/>
  </xsl:template>

  <xsl:template match="note">
    <failure type="{@kind}" message="{.}"><xsl:value-of select="."/></failure>
  </xsl:template>
</xsl:stylesheet>
