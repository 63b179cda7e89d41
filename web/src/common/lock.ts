import { formItemInjectionKey } from 'naive-ui/es/_mixins/use-form-item'
import { computed, provide, ref } from 'vue'

/** Disables every field inside this component, as Naive's own forms do. */
export function lockFields(isLocked: () => boolean): void {
  const nothing = () => {}
  provide(formItemInjectionKey, {
    disabled: computed(isLocked),
    path: ref(),
    mergedSize: computed(() => 'medium' as const),
    mergedValidationStatus: computed(() => undefined),
    restoreValidation: nothing,
    handleContentBlur: nothing,
    handleContentFocus: nothing,
    handleContentInput: nothing,
    handleContentChange: nothing,
  })
}
