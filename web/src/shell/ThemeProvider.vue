<script setup lang="ts">
import {
  darkTheme,
  dateEnUS,
  dateZhCN,
  enUS,
  NConfigProvider,
  NDialogProvider,
  NMessageProvider,
  NNotificationProvider,
  zhCN,
  type GlobalThemeOverrides,
} from 'naive-ui'
import { computed, watchEffect } from 'vue'
import { isDark, palette } from '@/common/theme'
import { language } from '@/language'

const isChinese = computed(() => language.value === 'zh')

watchEffect(() => {
  const { style } = document.documentElement
  for (const [name, colour] of Object.entries(palette.value)) {
    style.setProperty(`--${name}`, colour)
    style.setProperty(`--${name}-soft`, `${colour}1c`)
  }
  style.colorScheme = isDark.value ? 'dark' : 'light'
  document.documentElement.lang = isChinese.value ? 'zh-CN' : 'en'
})

function shades(name: string, colour: string) {
  const [hover, pressed] = [`${colour}dd`, colour]
  return { [name]: colour, [`${name}Hover`]: hover, [`${name}Pressed`]: pressed, [`${name}Suppl`]: colour }
}

const overrides = computed((): GlobalThemeOverrides => {
  const { accent, good, warn, bad, surface, sunken, line, text, muted } = palette.value
  return {
    common: {
      ...shades('primaryColor', accent),
      ...shades('infoColor', accent),
      ...shades('successColor', good),
      ...shades('warningColor', warn),
      ...shades('errorColor', bad),
      borderRadius: '6px',
      heightMedium: '32px',
      fontFamily: 'var(--sans)',
      fontFamilyMono: 'var(--mono)',
      fontSizeSmall: '13px',
      fontWeightStrong: '600',
      textColor1: text,
      textColor2: text,
      textColor3: muted,
      cardColor: surface,
      modalColor: surface,
      tableColor: surface,
      popoverColor: isDark.value ? '#232834' : surface,
      tableHeaderColor: sunken,
      dividerColor: line,
      ...(isDark.value && { inputColor: '#262c39' }),
    },
    Card: { borderRadius: '10px', titleFontSizeMedium: '16px' },
    Dialog: { borderRadius: '10px', titleFontSize: '16px' },
  }
})
</script>

<template>
  <NConfigProvider
    abstract
    :theme="isDark ? darkTheme : null"
    :theme-overrides="overrides"
    :locale="isChinese ? zhCN : enUS"
    :date-locale="isChinese ? dateZhCN : dateEnUS"
  >
    <NMessageProvider>
      <NNotificationProvider placement="bottom-left" :max="4">
        <NDialogProvider><slot /></NDialogProvider>
      </NNotificationProvider>
    </NMessageProvider>
  </NConfigProvider>
</template>
